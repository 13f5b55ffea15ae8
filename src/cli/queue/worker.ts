/** `abax worker` */
import { availableParallelism } from "node:os";
import { HAS_PROCFS } from "../../arena/process/usage/procfs.js";
import type { Outcome } from "../../arena/queue/worker/queue-consumer.js";
import { Referee } from "../../arena/referee/referee.js";
import { InputError } from "../../common/errors.js";
import { plural } from "../../common/format.js";
import { PACKAGE } from "../../common/node/package.js";
import { escapeControlCharacters } from "../../common/control-characters.js";
import { withInterrupts } from "../arena/interrupts.js";
import type { JobsFlags, SandboxFlags } from "../arena/options.js";
import type { CommonOptions } from "../options.js";
import { printResult, warn } from "../output.js";
import { loadQueue } from "../../arena/queue/load-queue.js";
import { hideCommandLine } from "../arena/setup.js";

export interface WorkerFlags extends CommonOptions, SandboxFlags, JobsFlags {
  queue: string;
  name: string;
}

export async function worker(flags: WorkerFlags): Promise<void> {
  const { name, sandbox, scheme, jobs: slots = availableParallelism() } = flags;
  hideCommandLine();
  const connect = await loadQueue(flags.queue);
  const abilities = await describeMachine(flags);
  const { QueueWorker } = await import("../../arena/queue/worker/queue-worker.js");
  const onWarning = (message: string): void => warn(escapeControlCharacters(message));
  let games = 0;
  const onGame = (id: string, outcome: Outcome): void => {
    if (outcome.kind === "played") games++;
    console.error(escapeControlCharacters(`${id}: ${describeOutcome(outcome)}`));
  };
  await withInterrupts(async (interrupts) => {
    const redis = await connect({ waitUntil: interrupts.stop, onWarning }).catch((error: unknown) => {
      if (error !== interrupts.stop.reason) throw error;
    });
    if (!redis) return;
    console.error(`Worker ${name} is ready for ${plural(slots, "game")} at once (${abilities}).`);
    await new QueueWorker(redis, { name, slots, sandbox, scheme, onGame, onWarning, ...interrupts }).work();
  });
  printResult(flags, { name, games }, () => `Worker ${name} played ${plural(games, "game")}.`);
}

/** Throws if this machine should play no game at all. */
async function describeMachine({ sandbox, scheme }: SandboxFlags): Promise<string> {
  if (!HAS_PROCFS) throw new InputError("a worker needs Linux, so that every game of a run is charged in CPU time");
  const referee = await Referee.open({ sandbox, scheme, onWarning: warn });
  const chez = await referee.findChez().catch((error: unknown) => {
    if (scheme !== undefined) warn((error as Error).message);
  });
  await referee.close();
  return `Abax ${PACKAGE.version}, ${referee.sandboxed ? "" : "no "}sandbox, ${chez ? "" : "no "}Chez Scheme`;
}

function describeOutcome(outcome: Outcome): string {
  if (outcome.kind === "fault") return `could not be played here: ${outcome.reason}`;
  if (outcome.kind === "lost") return "given up; it is played again if its run still wants it";
  const { first, second, winner, end } = outcome.record;
  return `${first} v ${second}, ${end}, ${winner === null ? "no winner" : `won by ${winner}`}`;
}

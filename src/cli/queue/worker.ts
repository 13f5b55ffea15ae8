/** `abax worker` */
import { type AttemptResult, runWorker, type WorkerAbilities } from "../../arena/index.js";
import { escapeControlCharacters } from "../../common/control-characters.js";
import { plural } from "../../common/format.js";
import { PACKAGE } from "../../common/node/package.js";
import { withInterrupts } from "../arena/interrupts.js";
import type { JobsFlags, SandboxFlags } from "../arena/options.js";
import { hideCommandLine } from "../arena/setup.js";
import type { CommonOptions } from "../options.js";
import { printResult, warn } from "../output.js";

export interface WorkerFlags extends CommonOptions, SandboxFlags, JobsFlags {
  queue: string;
  name: string;
  game?: string;
}

export async function worker(flags: WorkerFlags): Promise<void> {
  const { queue, name, game, jobs, sandbox, scheme, python } = flags;
  hideCommandLine();
  const onReady = (abilities: WorkerAbilities): void =>
    console.error(`Worker ${name} is ready for ${describeAbilities(abilities)}.`);
  const onGame = (id: string, attempt: AttemptResult): void =>
    console.error(escapeControlCharacters(`${id}: ${describeAttempt(attempt)}`));
  const result = await withInterrupts((interrupts) =>
    runWorker({ queue, name, game, jobs, sandbox, scheme, python, onReady, onGame, onWarning: warn, ...interrupts }),
  );
  printResult(flags, result, () => `Worker ${name} played ${plural(result.games, "game")}.`);
}

function describeAbilities({ jobs, sandboxed, hasScheme }: WorkerAbilities): string {
  const sandbox = sandboxed ? "sandbox" : "no sandbox";
  const scheme = hasScheme ? "Chez Scheme" : "no Chez Scheme";
  return `${plural(jobs, "game")} at once (Abax ${PACKAGE.version}, ${sandbox}, ${scheme})`;
}

function describeAttempt(attempt: AttemptResult): string {
  if (attempt.kind === "fault") return `could not be played here: ${attempt.reason}`;
  if (attempt.kind === "lost") return "given up; it is played again if its run still wants it";
  const { first, second, winner, end } = attempt.record;
  return `${first} v ${second}, ${end}, ${winner === null ? "no winner" : `won by ${winner}`}`;
}

/** A worker in one call, as `abax worker` runs it. */
import { setMaxListeners } from "node:events";
import { availableParallelism, hostname } from "node:os";
import { escapeControlCharacters } from "../../../common/control-characters.js";
import { InputError } from "../../../common/errors.js";
import { openGame } from "../../../games/node/internal.js";
import { HAS_PROCFS } from "../../process/usage/procfs.js";
import { Referee } from "../../referee/referee.js";
import { checkInteger, invalidOption } from "../../runners/check-option.js";
import { type PlayingOptions, sandboxForClass } from "../../runners/playing-options.js";
import { RANGES } from "../../runners/ranges.js";
import { loadQueue } from "../load-queue.js";
import type { AttemptResult } from "./attempt-result.js";
import { isWorkerName } from "./worker-name.js";

export interface WorkerOptions extends Pick<PlayingOptions, "sandbox" | "scheme" | "python" | "onWarning"> {
  /** The URL of a Redis or Valkey server. The worker waits for one that is not up yet. */
  queue: string;
  /** The path of a game's module that runs may send. The worker runs no module that its user has never named. */
  game?: string;
  /** The worker's name in the records. The default is the host's name. */
  name?: string;
  /** Games at once. The default is one for each core. */
  jobs?: number;
  /** Once aborted, the worker finishes its games and ends. */
  stop?: AbortSignal;
  /** Once aborted, the worker gives its games back to the queue and ends. */
  signal?: AbortSignal;
  /** Called once, when the worker has connected. */
  onReady?: (abilities: WorkerAbilities) => void;
  /** Called at the end of each attempt at a game. */
  onGame?: (id: string, result: AttemptResult) => void;
}

export interface WorkerAbilities {
  jobs: number;
  sandboxed: boolean;
  hasScheme: boolean;
}

export interface WorkerResult {
  name: string;
  /** The games that it played to the end and reported. */
  games: number;
}

/** Plays games for every run on the queue until it is stopped. Resolves with what `abax worker --json` prints. */
export async function runWorker(options: WorkerOptions): Promise<WorkerResult> {
  const { queue, name = hostname(), jobs = availableParallelism(), scheme, python } = options;
  if (typeof queue !== "string") throw new InputError("queue must be a URL, as a string", { code: "invalid-option" });
  if (typeof name !== "string" || !isWorkerName(name))
    throw invalidOption("name", "1 to 64 printable characters", name);
  checkInteger("jobs", jobs, RANGES.jobs);
  const sandbox = sandboxForClass(options.sandbox);
  await openGame(options.game);
  const connect = await loadQueue(queue);
  const abilities = await checkMachine({ ...options, sandbox });
  const { QueueWorker } = await import("./queue-worker.js");

  const signal = AbortSignal.any(options.signal ? [options.signal] : []);
  const stop = AbortSignal.any(options.stop ? [options.stop, signal] : [signal]);
  setMaxListeners(0, stop, signal);
  // These warnings repeat text from coordinators and entrants.
  const onWarning = (message: string): void => options.onWarning?.(escapeControlCharacters(message));
  let games = 0;
  const onGame = (id: string, result: AttemptResult): void => {
    if (result.kind === "played") games++;
    options.onGame?.(id, result);
  };
  const redis = await connect({ waitUntil: stop, onWarning }).catch((error: unknown) => {
    if (error !== stop.reason) throw error;
  });
  if (redis) {
    options.onReady?.({ jobs, ...abilities });
    await new QueueWorker(redis, {
      name,
      slots: jobs,
      sandbox,
      scheme,
      python,
      stop,
      signal,
      onGame,
      onWarning,
    }).work();
  }
  return { name, games };
}

/** Throws if this machine should play no game at all. */
async function checkMachine({ sandbox, scheme, onWarning }: WorkerOptions): Promise<Omit<WorkerAbilities, "jobs">> {
  if (!HAS_PROCFS) throw new InputError("a worker needs Linux, so that every game of a run is charged in CPU time");
  const referee = await Referee.open({ sandbox, scheme, onWarning });
  const chez = await referee.findChez().catch((error: unknown) => {
    if (scheme !== undefined) onWarning?.((error as Error).message);
  });
  await referee.close();
  return { sandboxed: referee.sandboxed, hasScheme: chez !== undefined };
}

/** A worker in one call, as `abax worker` runs it. */
import { setMaxListeners } from "node:events";
import { availableParallelism, hostname } from "node:os";
import { z } from "zod";
import { escapeControlCharacters } from "../../../common/control-characters.js";
import { InputError } from "../../../common/errors.js";
import { openGame } from "../../../games/node/internal.js";
import { interpretersIn } from "../../languages/registry.js";
import { chezOf } from "../../languages/scheme/prepare.js";
import { HAS_PROCFS } from "../../process/usage/procfs.js";
import { Referee } from "../../referee/referee.js";
import { callback, parseOptions, path } from "../../runners/option-schema.js";
import { PLAYING_OPTIONS, sandboxForClass } from "../../runners/playing-options.js";
import { loadQueue } from "../load-queue.js";
import { isWorkerName } from "../../runners/ranges.js";
import type { AttemptResult } from "../../records/game-runner.js";

const NAME = "1 to 64 printable characters";

/** Once `stop` is aborted, the worker finishes its games and ends. Once `signal` is, it gives them back and ends. */
const WORKER_OPTIONS = PLAYING_OPTIONS.pick({
  sandbox: true,
  scheme: true,
  python: true,
  jobs: true,
  stop: true,
  signal: true,
  onWarning: true,
})
  .extend({
    /** The URL of a Redis or Valkey server. The worker waits for one that is not up yet. */
    queue: z.custom<string>(),
    /** The path of a game's module that runs may send. The worker runs no module that its user has never named. */
    game: path.optional(),
    /** The worker's name in the records. The default is the host's name. */
    name: z.string(NAME).refine(isWorkerName, NAME).default(hostname),
    /** Called once, when the worker has connected. */
    onReady: callback<(abilities: WorkerAbilities) => void>(),
    /** Called at the end of each attempt at a game. */
    onGame: callback<(id: string, result: AttemptResult) => void>(),
  })
  .strip();

export type WorkerOptions = z.input<typeof WORKER_OPTIONS>;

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
  const parsed = parseOptions(WORKER_OPTIONS, options);
  const { queue, name, jobs = availableParallelism() } = parsed;
  // This message does not repeat the value, which may hold a password.
  if (typeof queue !== "string") throw new InputError("queue must be a URL, as a string", { code: "invalid-option" });
  const sandbox = sandboxForClass(parsed.sandbox);
  await openGame(options.game);
  const connect = await loadQueue(queue);
  const abilities = await checkMachine({ ...options, sandbox });
  const { LaneScheduler } = await import("./lane-scheduler.js");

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
    await new LaneScheduler(redis, {
      name,
      slots: jobs,
      sandbox,
      ...interpretersIn(parsed),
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
  const chez = await chezOf(referee.toolbox).catch((error: unknown) => {
    if (scheme !== undefined) onWarning?.((error as Error).message);
  });
  await referee.close();
  return { sandboxed: referee.sandboxed, hasScheme: chez !== undefined };
}

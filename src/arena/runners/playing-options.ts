/** The options of every call that runs entrants, and their defaults. */
import { availableParallelism } from "node:os";
import { InputError } from "../../common/errors.js";
import type { DefaultRules, GameRules, Settings } from "../../games/internal.js";
import type { GameRunner } from "../records/game-runner.js";
import { DEFAULT_LIMITS, type Limits } from "../records/limits.js";
import { checkChoice, checkInteger, checkNumber, invalidOption } from "./check-option.js";
import { openGameChoice } from "./open-game-choice.js";
import { RANGES, SANDBOX_MODES, type SandboxMode } from "./ranges.js";
import type { WarningListener } from "./warnings.js";

export interface PlayingOptions {
  /** Fixes every random choice. The default is 1. */
  seed?: number;
  /** `mancala`, the default, `oware`, `connect4`, `othello`, or the path of a game's module. */
  game?: string;
  /** Settings as in a rules file, or the name of one of Mancala's presets. */
  rules?: string | (Partial<DefaultRules> & { preset?: string }) | Settings;
  /** Those left out are as in `DEFAULT_LIMITS`. */
  limits?: Partial<Limits>;
  /** The characters of each entrant's output that a game's record keeps by move. The default is 200,000. */
  outputLimit?: number;
  /** Where the sandbox does not work, `require` throws. `auto`, the default, throws for a class and otherwise warns. */
  sandbox?: SandboxMode;
  /** Chez Scheme's executable, if not the first on the PATH. */
  scheme?: string;
  /** A Python interpreter or virtual environment, if not the first on the PATH. */
  python?: string;
  /** Games at once. The default is one for each core, or on a queue all that the workers can take. */
  jobs?: number;
  /** The URL of a Redis or Valkey server. With it, the games are played by workers. */
  queue?: string;
  /** The seconds that a worker may be silent before its games go to another. */
  lease?: number;
  onWarning?: WarningListener;
  /** Once aborted, no more games start. Those that are running finish. */
  stop?: AbortSignal;
  /** Once aborted, the running games are abandoned too. */
  signal?: AbortSignal;
  /**
   * Plays the games in place of the referee or the queue. Tests pass a fake.
   * @internal
   */
  runner?: GameRunner;
}

/** Checked options, with the defaults filled in. */
export interface PlayingSettings extends Omit<PlayingOptions, "rules"> {
  seed: number;
  /** The game's key. */
  game?: string;
  rules: GameRules;
  limits: Limits;
  sandbox: SandboxMode;
  jobs: number;
  lease: number;
  onWarning: WarningListener;
}

const PLAYING_OPTIONS = [
  ...["seed", "game", "rules", "limits", "outputLimit", "sandbox", "scheme", "python", "jobs", "queue", "lease"],
  ...["onWarning", "stop", "signal", "runner"],
];

/** A misspelt option, or a limit given outside `limits`, would otherwise change grades in silence. */
export function refuseUnknownOptions<Options extends PlayingOptions>(
  options: Options,
  own: readonly (keyof Options & string)[],
): void {
  if (typeof options !== "object" || options === null) throw invalidOption("the options", "an object", options);
  for (const name of Object.keys(options)) checkChoice("an option's name", name, [...own, ...PLAYING_OPTIONS]);
}

/** Other people's hand-ins run outside the sandbox only if the user has turned it off. */
export function sandboxForClass(mode: SandboxMode = "auto"): SandboxMode {
  return checkChoice("sandbox", mode, SANDBOX_MODES) === "off" ? "off" : "require";
}

/** Throws an InputError that names the option, if one is wrong. With `handIns`, the programs are a class's. */
export async function resolvePlayingOptions(options: PlayingOptions & { handIns?: string }): Promise<PlayingSettings> {
  const { seed = 1, rules = {}, sandbox = "auto", queue, onWarning = () => {} } = options;
  if (options.lease !== undefined && queue === undefined) {
    throw new InputError("lease is for a run with a queue", { code: "invalid-option" });
  }
  if (options.outputLimit !== undefined) checkInteger("outputLimit", options.outputLimit, RANGES.outputLimit);
  const limits = resolveLimits(options.limits ?? {});
  // A queue is kept as full as possible, so that no worker has to wait.
  const defaultJobs = queue === undefined ? availableParallelism() : RANGES.jobs[1];
  const defaultLease = Math.min(Math.max(2 * limits.seconds, 10), 120);
  return {
    ...options,
    seed: checkInteger("seed", seed, RANGES.seed),
    ...(await openGameChoice(options.game, rules, onWarning)),
    limits,
    sandbox: options.handIns === undefined ? checkChoice("sandbox", sandbox, SANDBOX_MODES) : sandboxForClass(sandbox),
    jobs: checkInteger("jobs", options.jobs ?? defaultJobs, RANGES.jobs),
    lease: checkNumber("lease", options.lease ?? defaultLease, RANGES.lease),
    onWarning,
  };
}

function resolveLimits(given: Partial<Limits>): Limits {
  if (typeof given !== "object") throw invalidOption("limits", "an object", given);
  const {
    seconds = DEFAULT_LIMITS.seconds,
    finalSeconds = DEFAULT_LIMITS.finalSeconds,
    loadSeconds = DEFAULT_LIMITS.loadSeconds,
    memoryMegabytes = DEFAULT_LIMITS.memoryMegabytes,
    gameSeconds,
    forbidEngine = false,
    ...unknown
  } = given;
  const known = [...Object.keys(DEFAULT_LIMITS), "gameSeconds", "forbidEngine"];
  for (const name of Object.keys(unknown)) checkChoice("a limit's name", name, known);
  const limits = {
    seconds: checkNumber("limits.seconds", seconds, RANGES.seconds),
    finalSeconds: checkNumber("limits.finalSeconds", finalSeconds, RANGES.seconds),
    loadSeconds: checkNumber("limits.loadSeconds", loadSeconds, RANGES.loadSeconds),
    memoryMegabytes: checkInteger("limits.memoryMegabytes", memoryMegabytes, RANGES.memoryMegabytes),
    ...(gameSeconds !== undefined && { gameSeconds: checkNumber("limits.gameSeconds", gameSeconds, RANGES.seconds) }),
  };
  checkChoice("limits.forbidEngine", forbidEngine, [true, false]);
  // It is absent rather than false, so that the limits equal those in older folders and records.
  return forbidEngine ? { ...limits, forbidEngine } : limits;
}

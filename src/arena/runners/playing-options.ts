/** The options of every call that runs entrants, and their defaults. */
import { availableParallelism } from "node:os";
import { z } from "zod";
import { InputError } from "../../common/errors.js";
import {
  type DefaultRules,
  findGame,
  type GameChoice,
  GameFault,
  moduleOf,
  type Settings,
} from "../../games/internal.js";
import { checkPlay, openGame } from "../../games/node/internal.js";
import { Course, type CoursePaths } from "../assignment/course.js";
import type { GameRunner } from "../records/game-runner.js";
import { DEFAULT_LIMITS, type Limits } from "../records/limits.js";
import { callback, flag, integer, number, oneOf, optionsOf, parseOptions, text } from "./option-schema.js";
import { RANGES, SANDBOX_MODES, type SandboxMode } from "./ranges.js";
import type { WarningListener } from "./warnings.js";

export const LIMITS = optionsOf({
  seconds: number(RANGES.seconds).default(DEFAULT_LIMITS.seconds),
  finalSeconds: number(RANGES.seconds).default(DEFAULT_LIMITS.finalSeconds),
  loadSeconds: number(RANGES.loadSeconds).default(DEFAULT_LIMITS.loadSeconds),
  memoryMegabytes: integer(RANGES.memoryMegabytes).default(DEFAULT_LIMITS.memoryMegabytes),
  gameSeconds: number(RANGES.seconds).optional(),
  forbidEngine: flag.optional(),
});
const abortSignal = z.instanceof(AbortSignal, { error: "an AbortSignal" }).optional();
const anyText = z.string("a string").optional();

export const PLAYING_OPTIONS = optionsOf({
  /** Fixes every random choice. The default is 1, except in a league. */
  seed: integer(RANGES.seed).optional(),
  /** `mancala`, the default, `oware`, `connect4`, `othello`, or the path of a game's module. */
  game: text.optional(),
  /** Settings as in a rules file, or the name of one of Mancala's presets. The game checks them. */
  rules: z.custom<string | (Partial<DefaultRules> & { preset?: string }) | Settings>().optional(),
  /** Those left out are as in `DEFAULT_LIMITS`. */
  limits: LIMITS.prefault({}),
  /** The characters of each entrant's output that a game's record keeps by move. The default is 200,000. */
  outputLimit: integer(RANGES.outputLimit).optional(),
  /** Where the sandbox does not work, `require` throws. `auto` throws for a class, and otherwise warns. */
  sandbox: oneOf(SANDBOX_MODES).default("auto"),
  /** Chez Scheme's executable, if not the first on the PATH. */
  scheme: anyText,
  /** A Python interpreter or virtual environment, if not the first on the PATH. */
  python: anyText,
  /** Games at once. The default is one for each core, or on a queue all that the workers can take. */
  jobs: integer(RANGES.jobs).optional(),
  /** The URL of a Redis or Valkey server. With it, the games are played by workers. It is checked on connecting. */
  queue: z.custom<string>().optional(),
  /** The seconds that a worker may be silent before its games go to another. */
  lease: number(RANGES.lease).optional(),
  onWarning: callback<WarningListener>(),
  /** Once aborted, no more games start. Those that are running finish. */
  stop: abortSignal,
  /** Once aborted, the running games are abandoned too. */
  signal: abortSignal,
  /** Not public. It comes from an assignment file. */
  course: z.custom<CoursePaths>().optional(),
  /** Not public. It plays the games in place of the referee or the queue, as a test's fake does. */
  runner: z.custom<GameRunner>().optional(),
});

export type PlayingOptions = z.input<typeof PLAYING_OPTIONS>;

/** Checked options, with the defaults filled in. `game` is the game's key. */
export interface PlayingSettings
  extends Omit<z.output<typeof PLAYING_OPTIONS>, "game" | "rules" | "course">, GameChoice {
  course?: Course;
  seed: number;
  limits: Limits;
  jobs: number;
  lease: number;
  onWarning: WarningListener;
}

/** Other people's hand-ins run outside the sandbox only if the user has turned it off. */
export function sandboxForClass(mode: SandboxMode): SandboxMode {
  return mode === "off" ? mode : "require";
}

/** It leaves out any other options. With `handIns`, the programs are a class's. */
export async function resolvePlayingOptions(options: PlayingOptions & { handIns?: string }): Promise<PlayingSettings> {
  const parsed = parseOptions(PLAYING_OPTIONS.strip(), options);
  const { seed = 1, game, rules = {}, sandbox, queue, onWarning = () => {} } = parsed;
  if (parsed.lease !== undefined && queue === undefined) {
    throw new InputError("lease is for a run with a queue", { code: "invalid-option" });
  }
  // A limit that is not in force is absent, so that equal limits are equal as data.
  const { gameSeconds, forbidEngine, ...limits } = parsed.limits;
  const choice = await openGameChoice(game, rules, onWarning);
  return {
    ...parsed,
    seed,
    ...choice,
    course: parsed.course && (await Course.open(parsed.course, findGame(choice.game).id)),
    limits: { ...limits, ...(gameSeconds && { gameSeconds }), ...(forbidEngine && { forbidEngine }) },
    sandbox: options.handIns === undefined ? sandbox : sandboxForClass(sandbox),
    // A queue is kept as full as possible, so that no worker has to wait.
    jobs: parsed.jobs ?? (queue === undefined ? availableParallelism() : RANGES.jobs[1]),
    lease: parsed.lease ?? Math.min(Math.max(2 * limits.seconds, 10), 120),
    onWarning,
  };
}

/** Enough to find a gross fault before any entrant plays. `abax game check` plays more. */
const GAMES_CHECKED = 5;
const CHECK_SEED = 1;

/** The game that a caller names, with its checked settings. Throws a GameFault if a module fails a short check. */
async function openGameChoice(
  name: string | undefined,
  settings: unknown,
  onWarning: WarningListener,
): Promise<GameChoice> {
  const key = await openGame(name);
  const game = findGame(key);
  const rules = game.withTimeLimit(undefined, () => game.parseRules(settings));
  if (moduleOf(key)) {
    const { problems, warnings } = checkPlay(game, rules, GAMES_CHECKED, CHECK_SEED);
    const [problem] = problems;
    if (problem) throw new GameFault(game.id, problem.message, problem.moves);
    for (const warning of warnings) onWarning(warning);
  }
  return { game: key, rules };
}

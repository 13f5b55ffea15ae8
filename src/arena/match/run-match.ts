/** A whole match in one call, as `abax match` plays it. */
import { randomUUID } from "node:crypto";
import { dirname } from "node:path";
import { InputError } from "../../common/errors.js";
import { plural } from "../../common/format.js";
import type { StartPosition } from "../../games/internal.js";
import { isBuiltIn } from "../entrants/built-in-spec.js";
import { type EngineUser, findEngineUsers } from "../entrants/engine-users.js";
import { checkBuiltInWeights, readEntrantFor } from "../entrants/entrant-for-game.js";
import type { Entrant } from "../entrants/entrant.js";
import { OPENING_KINDS, type OpeningKind } from "../openings/opening-kinds.js";
import { checkStart } from "../runners/check-start.js";
import type { GameRecord } from "../records/game-record.js";
import { checkChoice, checkInteger, checkNumber, invalidOption } from "../runners/check-option.js";
import {
  type PlayingOptions,
  type PlayingSettings,
  refuseUnknownOptions,
  resolvePlayingOptions,
} from "../runners/playing-options.js";
import { RANGES } from "../runners/ranges.js";
import { createRunnerFactory } from "../runners/runner-factory.js";
import { warnOfEngineUsers, warnOfShortLimits } from "../runners/warnings.js";
import { type GradescopeOptions, GradescopeResults } from "./gradescope.js";
import { type PlayedMatch, playMatch } from "./match.js";
import { prepareRecordsFolder, saveRecord } from "./records-folder.js";
import { type MatchPlan, withUniqueNames } from "./schedule.js";
import type { Elo, Hypotheses, Sprt } from "./statistics.js";
import { readSubmission } from "./submission.js";

const DEFAULT_GAMES = 20;
const DEFAULT_SPRT_GAMES = 20_000;

export interface MatchOptions extends PlayingOptions {
  /** Two players. Each is the path of an entrant's file, or a built-in such as `engine:depth=6`. */
  players: readonly string[];
  /** The default is 20, or at most 20,000 with `sprt`, or 2 with `start`. */
  games?: number;
  /** The default is `level`. */
  openings?: OpeningKind;
  /** Every game begins here, with no opening. The first of `players` is player 0 in the first game of each pair. */
  start?: StartPosition;
  /** Ends the match as soon as one of these two Elo differences is accepted. */
  sprt?: Hypotheses;
  /** A folder for each game's record. */
  out?: string;
  /** Writes the first player's score for Gradescope. That player may then be a folder that holds one hand-in. */
  gradescope?: GradescopeOptions;
  /** Called before the first game, and after each game that counts. */
  onProgress?: (progress: MatchProgress) => void;
}

export interface MatchProgress {
  played: number;
  planned: number;
  /** Null before the first game, and in a match without the test. */
  sprt: Sprt | null;
}

export interface MatchResult extends Omit<PlayedMatch, "elo"> {
  /** Of the first player over the second. It is null until a pair is whole, and a field is null where it is infinite. */
  elo: Record<keyof Elo, number | null> | null;
  engineUsers: EngineUser[];
}

/** Resolves with what `abax match --json` prints. A match that is stopped resolves too, with `interrupted` set. */
export async function runMatch(options: MatchOptions): Promise<MatchResult> {
  refuseUnknownOptions(options, ["players", "games", "openings", "start", "sprt", "out", "gradescope", "onProgress"]);
  const { players, out } = options;
  const settings = await resolvePlayingOptions(options);
  const { onWarning } = settings;
  const gradescope = options.gradescope && new GradescopeResults(options.gradescope);
  const plan = await planMatch(options, settings, gradescope);
  const hide = players.filter((player) => !isBuiltIn(player)).map((path) => dirname(path));
  if (out !== undefined) {
    await prepareRecordsFolder(out, plan.game);
    hide.push(out);
  }
  if (plan.games % 2 === 1) {
    onWarning(
      `games come in pairs, so game ${plan.games} has no return game: it counts in the score, but not in the Elo`,
    );
  }
  warnOfShortLimits(plan.limits, onWarning);
  const engineUsers = await findEngineUsers(plan.entrants, plan.game);
  warnOfEngineUsers(engineUsers, plan.limits, onWarning);

  const result = await playGames(plan, options, settings, hide).catch(async (error: unknown) => {
    if (isFaultOfFirst(error, plan)) await gradescope?.writeUnplayable(error.message);
    throw error;
  });
  if (!result.interrupted) await gradescope?.writeMatch(result);
  if (result.repeatedOpenings > 0) {
    const repeats = plural(result.repeatedOpenings, "pair");
    const cause = plan.start
      ? `${repeats} repeated the first pair's board`
      : `these rules have few openings, so ${repeats} repeated one`;
    onWarning(`${cause}, and the Elo is less certain than it looks`);
  }
  return { ...result, elo: result.elo && withoutInfinities(result.elo), engineUsers };
}

/** Only an executable names its own interpreter. Any other program that this machine lacks is not the student's fault. */
function isFaultOfFirst(error: unknown, { entrants: [first, second] }: MatchPlan): error is InputError {
  if (!(error instanceof InputError) || error.code !== "unknown-interpreter") return false;
  return first.kind === "executable" && second.kind !== "executable";
}

async function planMatch(
  options: MatchOptions,
  { game, rules, limits, seed }: PlayingSettings,
  gradescope: GradescopeResults | undefined,
): Promise<MatchPlan> {
  const { players, sprt, openings = "level", games = defaultGames(options) } = options;
  const start = options.start && checkStart({ game, rules }, options.start);
  if (start && sprt) throw new InputError("a sequential test needs many openings, so it cannot start from one board");
  checkPlayers(players);
  checkInteger("games", games, RANGES.games);
  checkChoice("openings", openings, OPENING_KINDS);
  if (sprt) checkHypotheses(sprt);
  const second = await readEntrantFor(game, players[1]);
  const first = await (gradescope ? readOrScoreZero(game, players[0], gradescope) : readEntrantFor(game, players[0]));
  const entrants = withUniqueNames(first, second);
  checkBuiltInWeights({ game, rules }, entrants);
  return { entrants, game, rules, limits, seed, games, openings, start };
}

async function readOrScoreZero(
  game: string | undefined,
  path: string,
  gradescope: GradescopeResults,
): Promise<Entrant> {
  try {
    return await readSubmission(game, path);
  } catch (error) {
    if (error instanceof InputError) await gradescope.writeUnplayable(error.message);
    throw error;
  }
}

function defaultGames({ sprt, start }: MatchOptions): number {
  if (start) return 2;
  return sprt ? DEFAULT_SPRT_GAMES : DEFAULT_GAMES;
}

function checkPlayers(players: unknown): void {
  if (Array.isArray(players) && players.length === 2 && players.every((player) => typeof player === "string")) return;
  throw invalidOption("players", "two paths or names of built-ins", players);
}

function checkHypotheses({ elo0, elo1 }: Hypotheses): void {
  checkNumber("sprt.elo0", elo0, RANGES.elo);
  checkNumber("sprt.elo1", elo1, RANGES.elo);
  if (elo0 >= elo1) throw invalidOption("sprt.elo1", "greater than sprt.elo0", elo1);
}

async function playGames(
  plan: MatchPlan,
  { sprt, out, onProgress }: MatchOptions,
  settings: PlayingSettings,
  hide: readonly string[],
): Promise<PlayedMatch> {
  const { jobs, stop, signal } = settings;
  let played = 0;
  const onGame = async (record: GameRecord, test: Sprt | null): Promise<void> => {
    if (out !== undefined) await saveRecord(out, record);
    played++;
    onProgress?.({ played, planned: plan.games, sprt: test });
  };
  const runners = await createRunnerFactory(settings, hide);
  const runner = await runners.open(plan.entrants, randomUUID());
  try {
    onProgress?.({ played, planned: plan.games, sprt: null });
    return await playMatch(runner, plan, { jobs, sprt, stop, signal, onGame });
  } finally {
    await runner.close();
    await runners.close();
  }
}

/** JSON has no infinity, and writes null in its place. */
function withoutInfinities({ difference, low, high }: Elo): MatchResult["elo"] {
  const finiteOrNull = (elo: number): number | null => (Number.isFinite(elo) ? elo : null);
  return { difference: finiteOrNull(difference), low: finiteOrNull(low), high: finiteOrNull(high) };
}

/** A whole match in one call, as `abax match` plays it. */
import { randomUUID } from "node:crypto";
import { dirname, join, resolve } from "node:path";
import { z } from "zod";
import { InputError, quote } from "../../common/errors.js";
import { plural } from "../../common/format.js";
import type { StartPosition } from "../../games/internal.js";
import { refuseBrokenAdapter } from "../assignment/adapter-faults.js";
import { readPlayer } from "../assignment/course-hand-ins.js";
import type { Course } from "../assignment/course.js";
import { isBuiltIn } from "../entrants/built-in-spec.js";
import { type EngineUser, findEngineUsers } from "../entrants/engine-users.js";
import { checkBuiltInWeights } from "../entrants/entrant-for-game.js";
import type { Entrant } from "../entrants/entrant.js";
import { findBaseline, type MarkedItem, readRubric, type RubricItem, sumOf } from "../grades/rubric.js";
import { OPENING_KINDS, RANGES } from "../runners/ranges.js";
import { hasOneStart } from "../openings/distinct-openings.js";
import { checkStart } from "../records/first-state.js";
import type { GameRecord } from "../records/game-record.js";
import { callback, integer, number, oneOf, optionsOf, parseOptions, path } from "../runners/option-schema.js";
import { PLAYING_OPTIONS, type PlayingSettings, resolvePlayingOptions } from "../runners/playing-options.js";
import { createRunnerFactory } from "../runners/runner-factory.js";
import { warnOfEngineUsers, warnOfShortLimits } from "../runners/warnings.js";
import { GRADESCOPE_OPTIONS, GradescopeResults, markMatch } from "./gradescope.js";
import { type PlayedMatch, playMatch } from "./match.js";
import { prepareRecordsFolder, saveRecord } from "./records-folder.js";
import { type MatchPlan, withUniqueNames } from "./schedule.js";
import type { Elo, Sprt } from "./statistics.js";
import { readSubmission } from "./submission.js";

const DEFAULT_GAMES = 20;
const DEFAULT_SPRT_GAMES = 20_000;

const TWO_PLAYERS = "two paths or names of built-ins";

export const MATCH_OPTIONS = optionsOf({
  ...PLAYING_OPTIONS.shape,
  /** Each is the path of an entrant's file, or a built-in such as `engine:depth=6`. */
  players: z.array(z.string(TWO_PLAYERS), TWO_PLAYERS).length(2, TWO_PLAYERS).readonly(),
  /** The default is 20, or at most 20,000 with `sprt`, or 2 if every game has the same start. */
  games: integer(RANGES.games).optional(),
  /** The default is `level`. */
  openings: oneOf(OPENING_KINDS).optional(),
  /** Every game begins here, with no opening. The first of `players` is player 0 in the first game of each pair. */
  start: z.custom<StartPosition>().optional(),
  /** Ends the match as soon as one of these two Elo differences is accepted. */
  sprt: optionsOf({ elo0: number(RANGES.elo), elo1: number(RANGES.elo) })
    .refine(({ elo0, elo1 }) => elo0 < elo1, "an elo0 and a greater elo1")
    .optional(),
  /** A folder for each game's record. */
  out: path.optional(),
  /** Writes the first player's score for Gradescope. That player may then be a folder that holds one hand-in. */
  gradescope: GRADESCOPE_OPTIONS.optional(),
  /** Called before the first game, and after each game that counts. */
  onProgress: callback<(progress: MatchProgress) => void>(),
});

export type MatchOptions = z.input<typeof MATCH_OPTIONS>;

export const RUBRIC_OPTIONS = optionsOf({
  ...MATCH_OPTIONS.omit({ sprt: true }).shape,
  /** The player to score, and then any baselines that the rubric knows only by name. */
  players: z.array(path, "a player and any baselines").min(1, "a player and any baselines").readonly(),
  /** More baselines that the rubric may name, as an assignment file lists them. Those that it does not name do not play. */
  against: z.array(path, "a list of baselines").readonly().optional(),
  /** The rubric's file. */
  rubric: path,
  gradescope: GRADESCOPE_OPTIONS.omit({ maxScore: true }).optional(),
});

export type RubricMatchOptions = z.input<typeof RUBRIC_OPTIONS>;

export interface RubricMatchResult {
  /** Null if the matches were interrupted, and `items` is then empty. */
  points: number | null;
  items: MarkedItem[];
  /** One for each baseline. */
  matches: MatchResult[];
  interrupted: boolean;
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
  parseOptions(MATCH_OPTIONS, options);
  const settings = await resolvePlayingOptions(options);
  const gradescope = options.gradescope && new GradescopeResults(options.gradescope);
  const result = await planAndPlay(options, settings, gradescope, options.players);
  if (!result.interrupted) await gradescope?.writeMatches([result]);
  return result;
}

/** Plays one match against each baseline of a rubric. It resolves with what `abax match --rubric --json` prints. */
export async function runRubricMatches(options: RubricMatchOptions): Promise<RubricMatchResult> {
  const {
    players: [player, ...given],
    against = [],
    rubric,
    out,
  } = parseOptions(RUBRIC_OPTIONS, options);
  const settings = await resolvePlayingOptions(options);
  const { items, baselines } = await findBaselines(settings, rubric, given, against);
  const gradescope = options.gradescope && new GradescopeResults(options.gradescope, items);
  const matches = new Map<string, MatchResult>();
  for (const baseline of new Set(baselines)) {
    const one = { ...options, players: [player, baseline], out: out && join(out, `match-${matches.size + 1}`) };
    const result = await planAndPlay(one, settings, gradescope, [player, ...baselines]);
    matches.set(baseline, result);
    if (result.interrupted) return { points: null, items: [], matches: [...matches.values()], interrupted: true };
  }
  const byItem = baselines.map((baseline) => matches.get(baseline) as MatchResult);
  await gradescope?.writeMatches(byItem);
  const marked = items.map((item, index) => markMatch(item, byItem[index]));
  return { points: sumOf(marked, "earned"), items: marked, matches: [...matches.values()], interrupted: false };
}

/** Each item's opponent is one of those `given` or `known`, or else a built-in or a path from the rubric's folder. */
async function findBaselines(
  settings: PlayingSettings,
  rubric: string,
  given: readonly string[],
  known: readonly string[],
): Promise<{ items: RubricItem[]; baselines: string[] }> {
  const nameOf = async (player: string): Promise<string> => (await readPlayer(settings, player)).name;
  const players = [...given, ...known];
  const names = await Promise.all(players.map(nameOf));
  const items = await readRubric(rubric);
  const baselines = items.map((item) => {
    const name = findBaseline(item, names);
    if (name !== undefined) return players[names.indexOf(name)];
    return isBuiltIn(item.against) ? item.against : resolve(dirname(rubric), item.against);
  });
  const unused = given.find((player) => !baselines.includes(player));
  if (unused !== undefined) throw new InputError(`${rubric} gives no points against ${quote(unused)}`);
  const named = items.map(async (item, index) => ({ ...item, against: await nameOf(baselines[index]) }));
  return { items: await Promise.all(named), baselines };
}

/** The folders of `programs` are hidden from the players. */
async function planAndPlay(
  options: MatchOptions,
  settings: PlayingSettings,
  gradescope: GradescopeResults | undefined,
  programs: readonly string[],
): Promise<MatchResult> {
  const { out } = options;
  const { onWarning } = settings;
  const plan = await planMatch(options, settings, gradescope);
  const hide = programs.filter((player) => !isBuiltIn(player)).map((file) => dirname(file));
  await refuseBrokenAdapter(plan.entrants, settings, hide);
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
  if (result.repeatedOpenings > 0) {
    const repeats = plural(result.repeatedOpenings, "pair");
    const cause =
      plan.start || plan.openings === "none"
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
  { game, rules, limits, seed, course }: PlayingSettings,
  gradescope: GradescopeResults | undefined,
): Promise<MatchPlan> {
  const { players, sprt, openings = "level" } = options;
  const start = options.start && checkStart({ game, rules }, options.start);
  const isOneStart = start !== undefined || hasOneStart({ game, rules }, openings);
  const games = options.games ?? defaultGames(options, isOneStart);
  if (isOneStart && sprt)
    throw new InputError("a sequential test needs many openings, so it cannot start from one board");
  const second = await readPlayer({ game, course }, players[1]);
  const first = await (gradescope
    ? readOrScoreZero(game, players[0], gradescope, course)
    : readPlayer({ game, course }, players[0]));
  const entrants = withUniqueNames(first, second);
  checkBuiltInWeights({ game, rules }, entrants);
  return { entrants, game, rules, limits, seed, games, openings, start };
}

async function readOrScoreZero(
  game: string,
  file: string,
  gradescope: GradescopeResults,
  course?: Course,
): Promise<Entrant> {
  try {
    return await (course ? readPlayer({ game, course }, file) : readSubmission(game, file));
  } catch (error) {
    if (error instanceof InputError) await gradescope.writeUnplayable(error.message);
    throw error;
  }
}

function defaultGames({ sprt }: MatchOptions, isOneStart: boolean): number {
  if (isOneStart) return 2;
  return sprt ? DEFAULT_SPRT_GAMES : DEFAULT_GAMES;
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

/** `runLeague`: what a league adds to a competition's run. It follows the hand-ins as they change, and has baselines. */
import { dirname } from "node:path";
import type { z } from "zod";
import { InputError, quote } from "../../common/errors.js";
import { readPlayer } from "../assignment/course-hand-ins.js";
import type { ResultRow } from "../competition/results.js";
import { Competition, COMPETITION_OPTIONS, type CompetitionOptions, type RunResult } from "../competition/run.js";
import { isBuiltIn } from "../entrants/built-in-spec.js";
import { checkBuiltInWeights } from "../entrants/entrant-for-game.js";
import type { Entrant } from "../entrants/entrant.js";
import { nameKey } from "../entrants/file-names.js";
import type { SkippedFile } from "../intake/download.js";
import { entrantsNamed } from "../intake/entrant-names.js";
import type { GameRecord } from "../records/game-record.js";
import { callback, integer, listOf, oneOf, optionsOf, parseOptions } from "../runners/option-schema.js";
import { LEAGUE_OPENING_KINDS, RANGES } from "../runners/ranges.js";
import { forecastLeague, type LeagueForecast } from "./forecast.js";
import { completeSettings, LEAGUE, type LeagueSettings } from "./format.js";
import { readHistory } from "./history.js";
import type { LeaguePlan } from "./plan.js";
import { byName, formatOf, type LeagueEntrant, type LeagueFormat } from "./setup.js";
import type { Standing } from "./standings.js";

/** Where `seed`, `pairs` or `opponents` is left out, a league keeps its own. A new one draws a secret seed. */
export const LEAGUE_OPTIONS = optionsOf({
  ...COMPETITION_OPTIONS.shape,
  /** The pairs of games in each pairing. A new league has enough for 60 games or more for each entrant. */
  pairs: integer(RANGES.pairs).optional(),
  /** With `none`, games begin at the start, and a new league plays one pair. The default is the folder's, or `level`. */
  openings: oneOf(LEAGUE_OPENING_KINDS).optional(),
  /** The most opponents that an entrant meets. A new league has 31. */
  opponents: integer(RANGES.opponents).optional(),
  /** With any, each entrant meets these and nobody else. They are not ranked. */
  against: listOf("built-ins and paths").optional(),
  /** Plays these players' games again, once for each of their files. The folder remembers it. */
  replay: listOf("entrants' names").optional(),
  /** Called once before the first game, if there are games to play. */
  onForecast: callback<(forecast: LeagueForecast) => void>(),
});

export type LeagueOptions = z.input<typeof LEAGUE_OPTIONS>;

/** What `abax league run --json` prints. */
export interface LeagueReport extends Omit<
  RunResult<LeagueSettings, LeaguePlan, Standing>,
  "settings" | "plan" | "rows"
> {
  format: LeagueFormat;
  /** The names, best first. Empty until the league is finished, like `standings` and `files`. */
  ranking: string[];
  /** The rows of results.csv. */
  standings: ResultRow<Standing>[];
  /** How many of `games` an earlier run played. */
  reused: number;
  /** Since the last run, by name. All are empty for a new league. */
  changes: { entered: string[]; replaced: string[]; removed: string[] };
  /** What else is in the hand-in folder. */
  skipped: SkippedFile[];
}

/** Plays a league, or brings the one in `out` up to date. It resolves to what `abax league run --json` prints. */
export async function runLeague(options: LeagueOptions): Promise<LeagueReport> {
  return playLeague(parseOptions(LEAGUE_OPTIONS, options));
}

export async function playLeague(options: LeagueOptions & CompetitionOptions): Promise<LeagueReport> {
  const { seed, pairs, opponents, against = [], onForecast } = options;
  const competition = await Competition.open(LEAGUE, options);
  const { playing, stored } = competition;
  // A damaged history is refused now, while the last run's page still stands.
  await readHistory(options.out);
  const { game, rules, limits, jobs, queue, onWarning } = playing;
  const baselines = await Promise.all(against.map((player) => readPlayer(playing, player)));
  const intake = await competition.readIntake({ baselines: baselines.map(({ name }) => name) });
  checkPlayers(intake.entrants, baselines);
  checkBuiltInWeights(playing, baselines);

  const programs = [...intake.entrants, ...baselines];
  const players = { entrants: describePlayers(intake.entrants), against: describePlayers(baselines) };
  const replays = withReplays(stored, programs, options.replay, onWarning);
  const given = { seed, game, rules, limits, pairs, opponents, ...players, added: intake.added, replays };
  const settings = completeSettings({ ...given, openings: options.openings }, stored);
  const { status, rows, games, played, engineUsers, files } = await competition.play({
    settings,
    intake,
    programs,
    hide: against.filter((player) => !isBuiltIn(player)).map((path) => dirname(path)),
    onStart: (games) => onForecast?.(forecastLeague(settings, games, queue === undefined ? jobs : null)),
    checkRecord: (record) => refuseBrokenBaseline(record, baselines),
  });
  return {
    status,
    format: formatOf(settings),
    ranking: rows.map(({ name }) => name),
    standings: rows,
    games,
    played,
    reused: games.length - played,
    changes: changesBetween(stored ?? settings, settings),
    engineUsers,
    files,
    skipped: intake.skipped,
  };
}

function checkPlayers(entrants: readonly Entrant[], baselines: readonly Entrant[]): void {
  if (baselines.length === 0 && entrants.length < 2) {
    throw new InputError(`a league needs 2 entrants, not ${entrants.length}`);
  }
  if (entrants.length === 0) throw new InputError("the league has no entrant");
  const taken = new Set(entrants.map(({ name }) => nameKey(name)));
  for (const { name } of baselines) {
    if (taken.has(nameKey(name))) {
      throw new InputError(`${quote(name)} is a player to play against, and another player has that name too`);
    }
    taken.add(nameKey(name));
  }
}

/** A baseline that fails before its first move would give every entrant the win. */
function refuseBrokenBaseline({ first, second, forfeits }: GameRecord, baselines: readonly Entrant[]): void {
  for (const { player, phase, cause, message } of forfeits) {
    const name = [first, second][player];
    const failsAtOnce = (phase === "loading" || phase === "first-move") && cause !== "timeout";
    if (!failsAtOnce || !baselines.some((baseline) => baseline.name === name)) continue;
    throw new InputError(`${name}, which the entrants play against, does not work: ${message}`);
  }
}

/** A program is replayed only once, so that the same command can go on after Ctrl-C. */
function withReplays(
  stored: LeagueSettings | undefined,
  programs: readonly Entrant[],
  asked: readonly string[] | undefined,
  onWarning: (message: string) => void,
): LeagueSettings["replays"] {
  const all = programs.map(({ name }) => name);
  const names = entrantsNamed(all, "replay", asked);
  if (names.length === 0) return stored?.replays;
  if (!stored) throw new InputError("the league has no games to replay yet");
  const replays = [...(stored.replays ?? [])];
  for (const { name, hash } of programs.filter((program) => names.includes(program.name))) {
    if (!replays.some((replay) => replay.name === name && replay.hash === hash)) replays.push({ name, hash });
    else onWarning(`${quote(name)} has had its replay with this file, so only games that are missing are played`);
  }
  return replays;
}

function describePlayers(players: readonly Entrant[]): LeagueEntrant[] {
  return players
    .map((player) => {
      const { name, hash } = player;
      return player.kind === "built-in" ? { name, hash } : { name, hash, fileName: player.fileName };
    })
    .sort(byName);
}

function changesBetween(before: LeagueSettings, now: LeagueSettings): LeagueReport["changes"] {
  const programsOf = ({ entrants, against }: LeagueSettings): Map<string, string> =>
    new Map([...entrants, ...against].map(({ name, hash, fileName = "" }) => [name, `${hash} ${fileName}`]));
  const earlier = programsOf(before);
  const current = programsOf(now);
  return {
    entered: [...current.keys()].filter((name) => !earlier.has(name)),
    replaced: [...current.keys()].filter((name) => earlier.has(name) && earlier.get(name) !== current.get(name)),
    removed: [...earlier.keys()].filter((name) => !current.has(name)),
  };
}

/** `runLeague`: reads the hand-ins, plays the games that are missing, and ranks the class. */
import { dirname } from "node:path";
import { InputError, quote } from "../../common/errors.js";
import { explainFileError } from "../../common/node/file-errors.js";
import { isBuiltIn } from "../entrants/built-in-spec.js";
import { type EngineUser, findEngineUsers } from "../entrants/engine-users.js";
import { checkBuiltInWeights, readEntrantFor } from "../entrants/entrant-for-game.js";
import type { Entrant } from "../entrants/entrant.js";
import { foldersOfDownload } from "../intake/download.js";
import { nameKey, type SkippedFile } from "../intake/hand-ins.js";
import { withPseudonyms } from "../intake/pseudonyms.js";
import { type IntakeOptions, readIntake } from "../intake/read-intake.js";
import { refuseFailingClass } from "../intake/screening.js";
import { formatLeaguePage } from "../publish/results-page.js";
import type { MoveEvent } from "../records/game-runner.js";
import { checkInteger, invalidOption } from "../runners/check-option.js";
import { type PlayingOptions, refuseUnknownOptions, resolvePlayingOptions } from "../runners/playing-options.js";
import { createRunnerFactory } from "../runners/runner-factory.js";
import { warnOfEngineUsers, warnOfShortLimits } from "../runners/warnings.js";
import { storeFile } from "../store/files.js";
import { checkFolderFor, hasStarted, LockedFolder } from "../store/folder.js";
import type { GameSummary } from "../store/stored-games.js";
import { readStudents } from "../store/students.js";
import { checkAppealOptions, entrantsNamed } from "../tournament/run/apply-appeals.js";
import { LEAGUE_RANGES } from "./defaults.js";
import type { LeagueForecast } from "./forecast.js";
import { playLeague } from "./league-run.js";
import { formatStandings, type LeagueStanding, withTeamsAndEngineUse } from "./results.js";
import { completeSettings, LEAGUE_SETTINGS_FORMAT, type LeagueSettings } from "./settings.js";
import { byName, formatOf, type LeagueEntrant, type LeagueFormat } from "./setup.js";
import { rankLeague } from "./standings.js";

export interface LeagueOptions extends PlayingOptions, IntakeOptions {
  /** The league's folder: new, empty, or one to bring up to date. */
  out: string;
  /** Starts the league even if most hand-ins fail in one way. */
  playAnyway?: boolean;
  /** Goes on with a changed module of the folder's game, if every stored game goes exactly as it did. */
  acceptRepair?: boolean;
  /** Fixes every random choice. The default is the folder's, and a new league draws a secret one. */
  seed?: number;
  /** The pairs of games in each pairing. The default is the folder's, or enough for 60 games or more for each entrant. */
  pairs?: number;
  /** The most opponents that an entrant meets. The default is the folder's, or 31. */
  opponents?: number;
  /** Built-ins and files. With any, each entrant meets these and nobody else. They are not ranked. */
  against?: readonly string[];
  /** Plays these players' games again, once for each of their files. The folder remembers it. */
  replay?: readonly string[];
  /** Puts the forfeits' messages and what entrants printed in results.html. They may quote source. */
  showOutput?: boolean;
  /** Called once, before any game, with the hand-ins' names and the files that are not entrants. */
  onHandIns?: (names: string[], skipped: SkippedFile[]) => void;
  /** Called once before the first game, if there are games to play. */
  onForecast?: (forecast: LeagueForecast) => void;
  /** `total` may fall a little once the opponents have been chosen by strength. */
  onProgress?: (done: number, total: number) => void;
  onMove?: (event: MoveEvent) => void;
}

/** What `abax league run --json` prints. */
export interface LeagueReport {
  status: "finished" | "interrupted";
  format: LeagueFormat;
  /** The names, best first. Empty until the league is finished, like `standings` and `files`. */
  ranking: string[];
  /** The rows of results.csv. */
  standings: LeagueStanding[];
  /** The finished games that count, those of earlier runs too. */
  games: GameSummary[];
  /** How many of `games` this run played. */
  played: number;
  /** How many of `games` an earlier run played. */
  reused: number;
  /** Since the last run, by name. All are empty for a new league. */
  changes: { entered: string[]; replaced: string[]; removed: string[] };
  /** The hand-ins that play with Abax's own engine or solver. */
  engineUsers: EngineUser[];
  /** The paths of results.csv and results.html. */
  files: string[];
  /** What else is in the hand-in folder. */
  skipped: SkippedFile[];
}

/** Plays a league, or brings the one in `out` up to date. It resolves to what `abax league run --json` prints. */
export async function runLeague(options: LeagueOptions): Promise<LeagueReport> {
  refuseUnknownOptions(options, [
    "handIns",
    "out",
    "add",
    "exclude",
    "teams",
    "playAnyway",
    "acceptRepair",
    "pairs",
    "opponents",
    "against",
    "replay",
    "showOutput",
    "showNames",
    "onHandIns",
    "onForecast",
    "onProgress",
    "onMove",
  ]);
  const league = await prepareLeague(options);
  return league.play(options);
}

interface PreparedLeague {
  /** Call it once. */
  play(signals: Pick<PlayingOptions, "stop" | "signal">): Promise<LeagueReport>;
}

/** Reads and checks all the input. It writes nothing, and holds nothing open. */
export async function prepareLeague(options: Omit<LeagueOptions, "stop" | "signal">): Promise<PreparedLeague> {
  checkOptions(options);
  const { handIns, out, seed, pairs, opponents, against = [], onForecast, onProgress, onMove } = options;
  const playing = await resolvePlayingOptions(options);
  const { game, rules, limits, jobs, queue, onWarning } = playing;
  const explainOut = (error: unknown): never => {
    throw explainFileError(error, `use ${out}`);
  };
  const askedGame = { game, rules, acceptRepair: options.acceptRepair };
  const stored = await checkFolderFor(askedGame, out, LEAGUE_SETTINGS_FORMAT).catch(explainOut);

  const earlierStudents = await readStudents(out).catch(explainOut);
  const baselines = await Promise.all(against.map((player) => readEntrantFor(game, player)));
  const intake = await readIntake(options, {
    game,
    onWarning,
    earlierStudents,
    playing,
    out,
    baselines: baselines.map(({ name }) => name),
  });
  const { entrants, added, skipped, teams } = intake;
  const handedIn = entrants.filter(({ name }) => !added.includes(name));
  options.onHandIns?.(
    handedIn.map(({ name }) => name),
    skipped,
  );
  checkPlayers(entrants, baselines);
  checkBuiltInWeights(playing, baselines);
  warnOfShortLimits(limits, onWarning);
  const engineUsers = (await findEngineUsers(handedIn, game)).sort(byName);
  warnOfEngineUsers(engineUsers, limits, onWarning);

  const players = { entrants: describePlayers(entrants), against: describePlayers(baselines), added };
  const replays = withReplays(stored, [...players.entrants, ...players.against], options.replay, onWarning);
  const settings = completeSettings({ seed, game, rules, limits, pairs, opponents, ...players, replays }, stored);
  const baselineFolders = against.filter((player) => !isBuiltIn(player)).map((path) => dirname(path));
  const hidden = [...(await foldersOfDownload(handIns)), out, ...baselineFolders];
  if (!hasStarted(out) && !options.playAnyway) await refuseFailingClass(intake, playing, hidden);
  const runners = await createRunnerFactory(playing, hidden, out);
  const run = {
    settings,
    programs: [...entrants, ...baselines],
    roster: intake,
    runners,
    jobs,
    queue,
    onForecast,
    onMove,
    onProgress,
    onWarning,
  };

  const play: PreparedLeague["play"] = async ({ stop, signal }) => {
    const folder = await LockedFolder.open(out, LEAGUE_SETTINGS_FORMAT, askedGame);
    try {
      const { plan, games, played } = await playLeague(folder, { ...run, stop, signal });
      const finished = plan.pending.length === 0;
      const ranked = finished ? withPseudonyms(rankLeague(settings, plan.scores), intake.pseudonyms) : [];
      const standings = withTeamsAndEngineUse(ranked, teams, engineUsers);
      if (finished) {
        await storeFile(folder.resultsFile, formatStandings(standings, settings.game));
        await storeFile(folder.pageFile, await formatLeaguePage(folder.path, settings, plan, options.showOutput));
      }
      return {
        status: finished ? "finished" : "interrupted",
        format: formatOf(settings),
        ranking: standings.map(({ name }) => name),
        standings,
        games,
        played,
        reused: games.length - played,
        changes: changesBetween(folder.fixedSettings ?? settings, settings),
        engineUsers,
        files: finished ? [folder.resultsFile, folder.pageFile] : [],
        skipped,
      };
    } finally {
      folder.close();
    }
  };
  return {
    play: (signals) =>
      play(signals)
        .finally(() => runners.close())
        .catch(explainOut),
  };
}

function checkOptions({ out, pairs, opponents, against = [], replay }: LeagueOptions): void {
  checkAppealOptions({ replay });
  if (typeof out !== "string") throw invalidOption("out", "a path", out);
  if (pairs !== undefined) checkInteger("pairs", pairs, LEAGUE_RANGES.pairs);
  if (opponents !== undefined) checkInteger("opponents", opponents, LEAGUE_RANGES.opponents);
  if (!Array.isArray(against) || against.some((player) => typeof player !== "string")) {
    throw invalidOption("against", "an array of built-ins and paths", against);
  }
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

/** A program is replayed only once, so that the same command can go on after Ctrl-C. */
function withReplays(
  stored: LeagueSettings | undefined,
  players: readonly LeagueEntrant[],
  asked: readonly string[] | undefined,
  onWarning: (message: string) => void,
): LeagueSettings["replays"] {
  const names = entrantsNamed({ names: players.map(({ name }) => name) }, "replay", asked);
  if (names.length === 0) return stored?.replays;
  if (!stored) throw new InputError("the league has no games to replay yet");
  const replays = [...(stored.replays ?? [])];
  for (const { name, hash } of players.filter((player) => names.includes(player.name))) {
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

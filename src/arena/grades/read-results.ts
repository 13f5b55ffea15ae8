/** Reads what grading needs from the folder of a finished cup or league. It goes by the games' records. */
import { InputError } from "../../common/errors.js";
import { type Pseudonyms, pseudonymsIn } from "../intake/pseudonyms.js";
import { readTeamsOfResults } from "../intake/read-teams.js";
import { OpeningBook } from "../league/opening-book.js";
import { planLeague } from "../league/plan.js";
import { LEAGUE_SETTINGS_FORMAT, type LeagueSettings } from "../league/settings.js";
import type { Players, Scores } from "../league/standings.js";
import { EngineUserFinder } from "../publish/engine-users.js";
import { findSettings } from "../store/folder.js";
import type { AnyPlan, Planner } from "../store/scheduled-game.js";
import { type GameConditions, GameReader, type GameSummary } from "../store/stored-games.js";
import { type HandInRecord, readRoster, type Teams } from "../store/students.js";
import { withdrawnNames } from "../tournament/appeals.js";
import { type GameScore, scoreOf } from "../tournament/format/score.js";
import { planTournament } from "../tournament/plan.js";
import { type Settings, SETTINGS_FORMAT } from "../tournament/settings.js";
import { type Exclusion, findExclusions } from "./exclusions.js";

export interface Results {
  kind: "tournament" | "league";
  players: Players;
  /** Those of the entrants that the instructor added. */
  added: readonly string[];
  scores: Scores;
  /** A cup's ranks come from its knockout, and not from ratings. */
  cupRanks?: ReadonlyMap<string, number>;
  exclusions: ReadonlyMap<string, Exclusion>;
  teams: Teams;
  pseudonyms: Pseudonyms;
  /** There is at least one for each entrant that was not added. */
  handIns: HandInRecord[];
}

interface Competition extends Pick<Results, "kind" | "players" | "cupRanks"> {
  settings: Settings | LeagueSettings;
  games: GameSummary[];
  withdrawn: Iterable<string>;
}

export async function readResults(
  folder: string,
  allowEngine: boolean,
  onWarning: (message: string) => void,
): Promise<Results> {
  const competition = (await readCup(folder)) ?? (await readLeague(folder));
  if (!competition) throw new InputError(`${folder} holds no tournament or league`, { code: "no-tournament" });
  const { kind, players, cupRanks, settings, games, withdrawn } = competition;
  const { game, limits, added } = settings;
  const names = players.entrants.map(({ name }) => name);

  const scores = new Map([...players.entrants, ...players.against].map(({ name }) => [name, [] as GameScore[]]));
  for (const result of games) {
    const seats: [string, string] = [result.first, result.second];
    for (const player of [0, 1] as const) scores.get(seats[player])?.push(scoreOf(settings, result, player, seats));
  }
  const notHandedIn = [...added, ...players.against.map(({ name }) => name)];
  const finder = new EngineUserFinder(folder, { game, names, added: notHandedIn }, onWarning);
  // Where the engine was withheld, a program that seems to import it has played by itself.
  const engineUsers = (allowEngine ? [] : await finder.find(games)).filter(
    ({ use }) => !(limits.forbidEngine && use === "library"),
  );
  const exclusions = findExclusions(games, engineUsers, withdrawn);
  // The instructor's own players have no row in the gradebook, where their reasons would be listed.
  for (const [name, { reason, voidsGames }] of exclusions) {
    if (voidsGames && notHandedIn.includes(name)) onWarning(`no game against your player ${name} counts: ${reason}`);
  }

  const roster = await readRoster(folder);
  const recorded = (roster?.students ?? []).filter(({ entrant }) => !added.includes(entrant ?? ""));
  const known = new Set([...added, ...recorded.map(({ entrant }) => entrant)]);
  // A folder of Abax 0.2 has no record of its students.
  const unrecorded = names
    .filter((name) => !known.has(name))
    .map((name): HandInRecord => ({ entrant: name, system: "plain", path: name, students: [], late: null }));
  const pseudonyms = pseudonymsIn(roster?.publicNames, roster?.showNames);
  const teams = roster?.teams ?? (await readTeamsOfResults(folder));
  return {
    kind,
    players,
    added,
    scores,
    cupRanks,
    exclusions,
    teams,
    pseudonyms,
    handIns: [...recorded, ...unrecorded],
  };
}

async function readCup(folder: string): Promise<Competition | undefined> {
  const settings = await findSettings(folder, SETTINGS_FORMAT);
  if (!settings) return undefined;
  if (settings.unfinishedAppeals) throw notFinished("tournament", folder);
  const { plan, games } = await readGames(folder, "tournament", settings, (results) =>
    planTournament(settings, results),
  );
  // A cup's programs may change between stages, so none is taken for a copy of another.
  const entrants = settings.names.map((name) => ({ name, hash: name }));
  return {
    kind: "tournament",
    settings,
    games,
    players: { entrants, against: [], opponents: entrants.length },
    cupRanks: new Map(plan.ranking.map(({ name, rank }) => [name, rank])),
    withdrawn: withdrawnNames(settings.appeals),
  };
}

async function readLeague(folder: string): Promise<Competition | undefined> {
  const settings = await findSettings(folder, LEAGUE_SETTINGS_FORMAT);
  if (!settings) return undefined;
  const { openings } = await OpeningBook.read(folder, settings);
  const { games } = await readGames(folder, "league", settings, (results) => planLeague(settings, results, openings));
  return { kind: "league", settings, games, players: settings, withdrawn: [] };
}

async function readGames<Plan extends AnyPlan>(
  folder: string,
  kind: Results["kind"],
  conditions: GameConditions,
  planner: Planner<Plan>,
): Promise<{ plan: Plan; games: GameSummary[] }> {
  const reader = new GameReader(folder, conditions, planner);
  const plan = await reader.plan();
  if (plan.pending.length > 0) throw notFinished(kind, folder);
  return { plan, games: reader.gamesOf(plan) };
}

function notFinished(kind: Results["kind"], folder: string): InputError {
  return new InputError(`the ${kind} in ${folder} is not finished; run it again to finish it`);
}

/** Reads what grading needs from the folder of a finished cup or league. It goes by the games' records. */
import { InputError } from "../../common/errors.js";
import { plural } from "../../common/format.js";
import { formatIn } from "../competition/folder.js";
import { type CommonSettings, type Format, handInNames, type Publication } from "../competition/format.js";
import { type Players, scoresByName } from "../competition/scores.js";
import { readSettings } from "../competition/settings.js";
import { Watcher } from "../competition/watcher.js";
import { isBuiltIn } from "../entrants/built-in-spec.js";
import { type Pseudonyms, pseudonymsIn } from "../intake/pseudonyms.js";
import { readTeamsOfResults } from "../intake/read-teams.js";
import type { Scores } from "../league/standings.js";
import { readEngineUsers } from "../store/snapshots.js";
import type { GameSummary } from "../store/stored-games.js";
import { type HandInRecord, readRoster, type Teams } from "../store/students.js";
import { type Exclusion, findExclusions } from "./exclusions.js";

export interface Results {
  folder: string;
  format: Format;
  settings: CommonSettings;
  games: readonly GameSummary[];
  /** What the posted page shows. */
  publish: () => Publication;
  players: Players;
  /** Those of the entrants that the instructor added. */
  added: readonly string[];
  scores: Scores;
  /** Only where the ranks do not come from the scores. */
  ranks?: ReadonlyMap<string, number>;
  exclusions: ReadonlyMap<string, Exclusion>;
  teams: Teams;
  pseudonyms: Pseudonyms;
  /** There is at least one for each entrant that was not added. */
  handIns: HandInRecord[];
}

export async function readResults(
  folder: string,
  allowEngine: boolean,
  onWarning: (message: string) => void,
): Promise<Results> {
  const format = formatIn(folder);
  const settings = format && (await readSettings(folder, format));
  if (!settings) throw new InputError(`${folder} holds no tournament or league`, { code: "no-tournament" });
  const watcher = await Watcher.open(folder, format, settings);
  const { status, plan } = await watcher.read();
  if (status !== "finished" || format.isUnsettled?.(settings)) {
    throw new InputError(`the ${format.kind} in ${folder} is not finished; run it again to finish it`);
  }
  const games = watcher.reader.gamesOf(plan);
  const { game, limits, added } = settings;
  const players = format.players(settings);
  const names = handInNames(format, settings);
  const standings = format.gradedBy === "rank" ? format.standings(settings, plan) : undefined;

  const users = allowEngine ? [] : await readEngineUsers(folder, game, names, games, onWarning);
  // Where the engine was withheld, a program that seems to import it has played by itself.
  const engineUsers = users.filter(({ use }) => !(limits.forbidEngine && use === "library"));
  const exclusions = findExclusions(games, engineUsers, players.withdrawn ?? []);
  // The instructor's own players have no row in the gradebook, where their reasons would be listed.
  for (const [name, { reason, voidsGames }] of exclusions) {
    if (voidsGames && !names.has(name)) onWarning(`no game against your player ${name} counts: ${reason}`);
  }
  const forfeiters = games.flatMap(({ first, second, forfeits }) =>
    forfeits.map(({ player }) => [first, second][player]),
  );
  for (const name of new Set(forfeiters)) {
    if (names.has(name) || isBuiltIn(name) || exclusions.get(name)?.voidsGames) continue;
    const count = plural(forfeiters.filter((each) => each === name).length, "game");
    onWarning(`your player ${name} forfeited ${count}, which may have raised its opponents' grades`);
  }

  const roster = await readRoster(folder);
  const recorded = (roster?.students ?? []).filter(({ entrant }) => !added.includes(entrant ?? ""));
  const known = new Set(recorded.map(({ entrant }) => entrant));
  // A folder of Abax 0.2 has no record of its students.
  const unrecorded = [...names]
    .filter((name) => !known.has(name))
    .map((name): HandInRecord => ({ entrant: name, system: "plain", path: name, students: [], late: null }));
  const pseudonyms = pseudonymsIn(roster?.publicNames, roster?.showNames);
  const teams = roster?.teams ?? (await readTeamsOfResults(folder));
  return {
    folder,
    format,
    settings,
    games,
    publish: () => format.publish({ settings, plan, status, games }, pseudonyms, []),
    players,
    added,
    scores: scoresByName(settings, games),
    ranks: standings && new Map(standings.map(({ name, rank }) => [name, rank])),
    exclusions,
    teams,
    pseudonyms,
    handIns: [...recorded, ...unrecorded],
  };
}

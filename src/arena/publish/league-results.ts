/** A league's public state, for the server and for the posted page. */
import { sha256 } from "../entrants/entrant.js";
import { type Pseudonyms, readPseudonyms, shownName } from "../intake/pseudonyms.js";
import type { LeaguePlan } from "../league/plan.js";
import type { LeagueSettings } from "../league/settings.js";
import { byName } from "../league/setup.js";
import { rankLeague } from "../league/standings.js";
import type { GameResult } from "../store/scheduled-game.js";
import { publicConditions, publicResult } from "./public-data.js";
import { type LeagueResults, type ListedGame, RESULTS_VERSION } from "./results-types.js";

export interface PublicLeague {
  state: LeagueResults;
  /** The id of each listed game's record, by the id that it is listed under. */
  recordIds: ReadonlyMap<string, string>;
  pseudonyms: Pseudonyms;
}

export function readLeaguePseudonyms(
  folder: string,
  { entrants, against, added }: LeagueSettings,
  onWarning?: (message: string) => void,
): Promise<Pseudonyms> {
  const [names, baselines] = [entrants, against].map((players) => players.map(({ name }) => name));
  return readPseudonyms(folder, names, [...added, ...baselines], onWarning);
}

/** A league is scheduled in the order of the real names, so everything is sorted again by the public ones. */
export function publicLeague(
  settings: LeagueSettings,
  plan: LeaguePlan,
  results: ReadonlyMap<string, GameResult>,
  status: LeagueResults["status"],
  pseudonyms: Pseudonyms,
): PublicLeague {
  const recordIds = new Map<string, string>();
  const games = plan.games.flatMap((game): ListedGame[] => {
    const result = results.get(game.id);
    if (!result) return [];
    const [first, second] = [game.first, game.second].map((name) => shownName(name, pseudonyms));
    const id = first === game.first && second === game.second ? game.id : neutralId(game.id, first, second);
    recordIds.set(id, game.id);
    return [{ ...publicResult(id, result, pseudonyms), first, second, opening: game.opening }];
  });
  if (pseudonyms.size > 0) games.sort(byPairingAndNumber);
  const standings = rankLeague(settings, plan.scores)
    .map((standing) => ({ ...standing, name: shownName(standing.name, pseudonyms) }))
    .sort((a, b) => a.rank - b.rank || byName(a, b));
  const { expectedGames } = plan;
  const state: LeagueResults = {
    version: RESULTS_VERSION,
    kind: "league",
    status,
    ...publicConditions(settings),
    expectedGames,
    standings,
    games,
  };
  return { state, recordIds, pseudonyms };
}

/** A record's id holds a hash of the real names, and its number is odd where the earlier of them moves first. */
function neutralId(recordId: string, first: string, second: string): string {
  const pair = Math.ceil(numberOf(recordId) / 2);
  return `${sha256(JSON.stringify([first, second].sort())).slice(0, 20)}-g${2 * pair - (first < second ? 1 : 0)}`;
}

function numberOf(id: string): number {
  return Number(id.split("-g")[1]);
}

function byPairingAndNumber(a: ListedGame, b: ListedGame): number {
  const [one, other] = [a, b].map(({ first, second }) =>
    first < second ? `${first}\n${second}` : `${second}\n${first}`,
  );
  if (one === other) return numberOf(a.id) - numberOf(b.id);
  return one < other ? -1 : 1;
}

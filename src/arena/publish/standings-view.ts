/** What is public of a competition that is shown as standings and a list of games, as a league is. */
import type { CommonPlan, CommonSettings, Progress, Publication } from "../competition/format.js";
import { sha256 } from "../entrants/entrant.js";
import { type Pseudonyms, shownName } from "../intake/pseudonyms.js";
import { byName } from "../league/setup.js";
import type { Standing } from "../league/standings.js";
import { publicConditions, publicResult } from "./public-data.js";
import { type LeagueResults, type ListedGame, PUBLIC_VERSION } from "./public-types.js";

/** The games are scheduled in the order of the real names, so everything is sorted again by the public ones. */
export function publishStandings(
  { settings, plan, status, games: finished }: Progress<CommonSettings, CommonPlan>,
  ranking: readonly Standing[],
  pseudonyms: Pseudonyms,
): Publication {
  const results = new Map(finished.map((game) => [game.id, game]));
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
  const standings = ranking
    .map((standing) => ({ ...standing, name: shownName(standing.name, pseudonyms) }))
    .sort((a, b) => a.rank - b.rank || byName(a, b));
  const { expectedGames } = plan;
  const state: LeagueResults = {
    version: PUBLIC_VERSION,
    kind: "league",
    status,
    ...publicConditions(settings),
    expectedGames,
    standings,
    games,
  };
  return { state, recordIds };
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

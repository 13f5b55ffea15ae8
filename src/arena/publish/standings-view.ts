/** What is public of a competition that is shown as standings and a list of games, as a league is. */
import type { CommonPlan, CommonSettings, PastRun, Progress, Publication } from "../competition/format.js";
import { sha256 } from "../entrants/entrant.js";
import { type Pseudonyms, shownName } from "../intake/pseudonyms.js";
import { byName } from "../league/setup.js";
import type { Standing } from "../league/standings.js";
import type { GameSummary } from "../store/stored-games.js";
import { publicConditions, publicResult } from "./public-data.js";
import { type LeagueResults, type ListedGame, PUBLIC_VERSION, type PublicRun } from "./public-types.js";

/** The games are scheduled in the order of the real names, so everything is sorted again by the public ones. */
export function publishStandings(
  { settings, plan, status, games: finished, tornRecords = [], history = [] }: Progress<CommonSettings, CommonPlan>,
  ranking: readonly Standing[],
  pseudonyms: Pseudonyms,
  engineUsers: readonly string[],
): Publication {
  const results = new Map(finished.map((game) => [game.id, game]));
  const recordIds = new Map<string, string>();
  const games = plan.games.flatMap((game): ListedGame[] => {
    const result = results.get(game.id);
    if (!result) return [];
    const [first, second] = [game.first, game.second].map((name) => shownName(name, pseudonyms));
    const id =
      first === game.first && second === game.second ? game.id : neutralId(result, first, second, settings.seed);
    recordIds.set(id, game.id);
    return [{ ...publicResult(id, result, pseudonyms), first, second, opening: game.opening }];
  });
  if (pseudonyms.size > 0) games.sort(byPairingAndNumber);
  const standings = ranking
    .map((standing) => ({ ...standing, name: shownName(standing.name, pseudonyms) }))
    .sort((a, b) => a.rank - b.rank || byName(a, b));
  const realNameOf = new Map(ranking.map(({ name }) => [shownName(name, pseudonyms), name]));
  const realNames = standings.map(({ name }) => realNameOf.get(name) as string);
  const { expectedGames } = plan;
  const state: LeagueResults = {
    version: PUBLIC_VERSION,
    kind: "league",
    status,
    ...publicConditions(settings),
    expectedGames,
    standings,
    games,
    ...(engineUsers.length > 0 && { engineUsers: [...engineUsers] }),
    ...(tornRecords.length > 0 && { tornRecords: tornRecords.length }),
    ...(history.length > 1 && { history: history.map((run) => publicRun(run, realNames)) }),
  };
  return { state, recordIds };
}

/** It holds no name, so not even an entrant that has left, and has no pseudonym any more, can be named by it. */
function publicRun({ time, standings }: PastRun, names: readonly string[]): PublicRun {
  const places = new Map(standings.map(({ name, rank, score }) => [name, { rank, score }]));
  return { time, entrants: standings.length, places: names.map((name) => places.get(name) ?? null) };
}

/**
 * A record's id holds a hash of the real names, and its number is odd where the earlier of them moves first. This id
 * has neither. It covers the programs and the moves, so that it never passes to a game that takes this one's place.
 */
function neutralId({ id, hashes, moves, end }: GameSummary, first: string, second: string, seed: number): string {
  const number = 2 * Math.ceil(numberOf(id) / 2) - (first < second ? 1 : 0);
  return `${sha256(JSON.stringify([seed, first, second, hashes, moves, end])).slice(0, 20)}-g${number}`;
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

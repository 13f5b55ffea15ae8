/** All that the server gives out of a league's or a match's folder. */
import type { Standing } from "../league/standings.js";
import type { PublicConditions, PublicResult } from "./public-types.js";

export const RESULTS_VERSION = 1;
/** Relative to the app. */
export const RESULTS_ROUTE = `results/v${RESULTS_VERSION}/state.json`;
export const RESULTS_GAMES_ROUTE = `results/v${RESULTS_VERSION}/games/`;

export interface ListedGame extends PublicResult {
  first: string;
  second: string;
  opening: string[];
}

interface CommonResults extends PublicConditions {
  version: typeof RESULTS_VERSION;
  /** The finished games. */
  games: ListedGame[];
}

export interface LeagueResults extends CommonResults {
  kind: "league";
  status: "running" | "stopped" | "finished";
  expectedGames: number;
  /** Provisional until the league has finished. */
  standings: Standing[];
}

export interface MatchResults extends CommonResults {
  kind: "match";
  players: (Pick<Standing, "name" | "wins" | "draws" | "losses" | "forfeits"> & { points: number })[];
}

export type PublicResults = LeagueResults | MatchResults;

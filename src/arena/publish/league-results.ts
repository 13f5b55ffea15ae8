/** A league's public state, for the server and for the posted page. */
import type { LeaguePlan } from "../league/plan.js";
import type { LeagueSettings } from "../league/settings.js";
import { rankLeague } from "../league/standings.js";
import type { GameResult } from "../store/scheduled-game.js";
import { publicConditions, publicResult } from "./public-data.js";
import { type LeagueResults, RESULTS_VERSION } from "./results-types.js";

export function leagueResults(
  settings: LeagueSettings,
  plan: LeaguePlan,
  results: ReadonlyMap<string, GameResult>,
  status: LeagueResults["status"],
): LeagueResults {
  return {
    version: RESULTS_VERSION,
    kind: "league",
    status,
    ...publicConditions(settings),
    expectedGames: plan.expectedGames,
    standings: rankLeague(settings, plan.scores),
    games: plan.games.flatMap(({ id, first, second, opening }) => {
      const result = results.get(id);
      return result ? { ...publicResult(id, result), first, second, opening } : [];
    }),
  };
}

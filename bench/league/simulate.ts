/** Runs the league's own schedule and ranking, with the games decided in this process. */
import { DEFAULT_OPPONENTS } from "../../src/arena/runners/ranges.js";
import { type LeagueGame, type LeaguePlan, type OpeningSource, planLeague } from "../../src/arena/league/plan.js";
import type { LeagueEntrant, LeagueSetup } from "../../src/arena/league/setup.js";
import type { GameResult } from "../../src/arena/store/scheduled-game.js";
import { makeRules } from "../../src/mancala/index.js";

export const rules = makeRules({});

export function setupOf(entrants: LeagueEntrant[], seed: number): LeagueSetup {
  return { pairs: 1, opponents: DEFAULT_OPPONENTS, entrants, against: [], seed, game: "mancala", rules };
}

/** Adds the games that `results` lacks to it. */
export function simulate(
  setup: LeagueSetup,
  openings: OpeningSource,
  winnerOf: (game: LeagueGame) => string | null,
  results = new Map<string, GameResult>(),
): LeaguePlan {
  for (;;) {
    const plan = planLeague(setup, results, openings);
    if (plan.pending.length === 0) return plan;
    for (const game of plan.pending) results.set(game.id, { winner: winnerOf(game), stores: [0, 0], forfeits: [] });
  }
}

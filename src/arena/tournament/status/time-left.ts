import type { GameResult } from "../../store/scheduled-game.js";
import { planTournament } from "../plan.js";
import type { Setup } from "../setup.js";

export interface Pace {
  /** Games at once. */
  slots: number;
  gameSeconds: number;
  /** How long each running game has been played. */
  elapsed: readonly number[];
}

/**
 * Late rounds have fewer games than there are slots, so dividing the games left by the slots gives too short a time.
 * This plays the rest out with made-up results instead, and counts the batches of games that each round needs.
 */
export function estimateSecondsLeft(setup: Setup, known: ReadonlyMap<string, GameResult>, pace: Pace): number {
  const { slots, gameSeconds, elapsed } = pace;
  const results = new Map(known);
  let batches = 0;
  for (;;) {
    const { pending } = planTournament(setup, results);
    if (pending.length === 0) break;
    batches += Math.ceil(pending.length / slots);
    for (const { id, first, second } of pending) {
      results.set(id, { winner: first < second ? first : second, stores: [0, 0], forfeits: [] });
    }
  }
  const done = elapsed.reduce((sum, seconds) => sum + Math.min(seconds, gameSeconds), 0) / (elapsed.length || 1);
  return batches * gameSeconds - done;
}

import { type GameResult, planTournament, type Setup } from "./plan.js";

export interface Pace {
  /** Games at once. */
  slots: number;
  gameSeconds: number;
  /** How long each running game has been played. */
  elapsed: readonly number[];
}

/**
 * Late rounds have fewer games than there are slots, so games left over slots would promise too much. This plays the
 * rest out with made-up results instead, and counts the turns that each round's games have to take.
 */
export function estimateSecondsLeft(setup: Setup, known: ReadonlyMap<string, GameResult>, pace: Pace): number {
  const { slots, gameSeconds, elapsed } = pace;
  const results = new Map(known);
  let turns = 0;
  for (let pending; (pending = planTournament(setup, results).pending).length > 0;) {
    turns += Math.ceil(pending.length / slots);
    for (const { id, first, second } of pending) {
      results.set(id, { winner: first < second ? first : second, stores: [0, 0], forfeits: [] });
    }
  }
  const done = elapsed.reduce((sum, seconds) => sum + Math.min(seconds, gameSeconds), 0) / (elapsed.length || 1);
  return turns * gameSeconds - done;
}

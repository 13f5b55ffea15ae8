/**
 * The seed that lays out the start of a module with `seededStart`. It is one more setting of a single game, so it
 * reaches entrants, workers and records in the way that the other settings do.
 */
import type { GameRules } from "./game.js";

export const START_SEEDS = 2 ** 31;
/** For a question that is asked outside any pair of games. */
export const DEFAULT_START_SEED = 1;

export function startSeedOf(rules: GameRules): number | undefined {
  return (rules as { startSeed?: number }).startSeed;
}

/** Without a seed, the rules are returned as they are. */
export function withStartSeed<Rules extends GameRules>(rules: Rules, startSeed: number | undefined): Rules {
  return startSeed === undefined ? rules : { ...rules, startSeed };
}

/** The moves that lead to a problem show it again only from the same start. */
export function withStartNote(problem: string, rules: GameRules): string {
  const seed = startSeedOf(rules);
  return seed === undefined ? problem : `${problem} (the start's seed is ${seed})`;
}

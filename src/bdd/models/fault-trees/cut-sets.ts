/**
 * The minimal cut sets: the sets of events that cause the top event when no other event occurs, and that hold no
 * smaller such set. In a coherent tree they cause it whatever else occurs.
 */
import type { Bdd } from "../../runtime/bdd.js";

export interface CutSet {
  events: string[];
  /** The product of its events' probabilities. If the tree is not coherent, the set may cause the top event less often. */
  probability: number | null;
}

export interface CutSets {
  cutSets: bigint;
  /** Only the sizes that occur. */
  cutSetsBySize: Record<number, bigint>;
  /** The likeliest first, or without probabilities the smallest. */
  listed: CutSet[];
}

/** Stands for -log(0), and exceeds the cost of any set of events that can occur. */
const IMPOSSIBLE_COST = 1e9;

export function findCutSets(
  f: Bdd,
  coherent: boolean,
  probabilities: readonly number[] | null,
  listLength: number,
): CutSets {
  const { manager } = f;
  const costOf = (event: number): number =>
    probabilities ? Math.min(-Math.log(probabilities[event]), IMPOSSIBLE_COST) : 1;
  return manager.scope(() => {
    const family = coherent ? manager.minimalSolutionsOfMonotone(f) : manager.minimalSolutions(f);
    const counts = family.countBySize();
    const listed: CutSet[] = [];
    for (const { set } of family.cheapestFirst(manager.order.map((event) => [event, costOf(event)]))) {
      if (listed.length === listLength) break;
      listed.push({
        events: set.map((event) => manager.nameOf(event)),
        probability: probabilities && set.reduce((product, event) => product * probabilities[event], 1),
      });
    }
    return {
      cutSets: counts.reduce((a, b) => a + b, 0n),
      cutSetsBySize: Object.fromEntries([...counts.entries()].filter(([, count]) => count > 0n)),
      listed,
    };
  });
}

/** Two ways to join clauses into one diagram, under the manager's order. */
import type { Bdd } from "../../runtime/bdd.js";
import type { Manager } from "../../runtime/manager.js";
import { type Clauses, variableOf } from "./literals.js";

/** `onJoined` is told how many more clauses are now part of a finished diagram. */
export type Conjoin = (manager: Manager, clauses: Clauses, onJoined: (clauses: number) => void) => Bdd;

/** The clauses that start at one level are joined first, then added on top of those below. */
export const conjoinBottomUp: Conjoin = (manager, clauses, onJoined) => {
  let f = manager.true;
  for (const group of byTopLevel(manager, clauses).reverse()) {
    const below = f;
    f = manager.scope(() => below.and(conjoinHalves(manager, group, () => {})));
    below.dispose();
    onJoined(group.length);
  }
  return f;
};

/** The clauses, sorted by their top level, are the leaves of a balanced tree of conjunctions. */
export const conjoinBalanced: Conjoin = (manager, clauses, onJoined) =>
  conjoinHalves(manager, byTopLevel(manager, clauses).flat(), onJoined);

/** Joining many clauses one by one could take quadratic time. */
function conjoinHalves(manager: Manager, clauses: Clauses, onJoined: (clauses: number) => void): Bdd {
  if (clauses.length === 0) return manager.true;
  return manager.scope(() => {
    if (clauses.length === 1) {
      onJoined(1);
      return manager.or(clauses[0].map((literal) => diagramOfLiteral(manager, literal)));
    }
    const middle = clauses.length >> 1;
    const lower = conjoinHalves(manager, clauses.slice(middle), onJoined);
    return lower.and(conjoinHalves(manager, clauses.slice(0, middle), onJoined));
  });
}

export function diagramOfLiteral(manager: Manager, literal: number): Bdd {
  const variable = manager.variable(variableOf(literal));
  return literal > 0 ? variable : variable.not();
}

/** The clauses, grouped by the level of their top variable, from the top down. */
function byTopLevel(manager: Manager, clauses: Clauses): Clauses[] {
  const { order } = manager;
  const levelOf = new Uint32Array(order.length);
  order.forEach((variable, level) => (levelOf[variable] = level));
  // The last group is for empty clauses.
  const startingAt = Array.from({ length: order.length + 1 }, (): (readonly number[])[] => []);
  for (const clause of clauses) {
    startingAt[clause.reduce((top, literal) => Math.min(top, levelOf[variableOf(literal)]), order.length)].push(clause);
  }
  return startingAt.filter(({ length }) => length > 0);
}

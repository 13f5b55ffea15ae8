/** Joins clauses into one diagram, under the manager's order. */
import type { Bdd } from "../../runtime/bdd.js";
import type { Manager } from "../../runtime/manager.js";
import { type Clauses, variableOf } from "./literals.js";

/**
 * The clauses that start at one level are joined first, then added on top of those below. `onJoined` is told how many
 * more clauses are now in the diagram.
 */
export function conjoin(manager: Manager, clauses: Clauses, onJoined: (clauses: number) => void): Bdd {
  let f = manager.true;
  for (const group of byTopLevel(manager, clauses).reverse()) {
    const below = f;
    f = manager.scope(() => below.and(conjoinHalves(manager, group)));
    below.dispose();
    onJoined(group.length);
  }
  return f;
}

/** Joining many clauses one by one could take quadratic time. */
function conjoinHalves(manager: Manager, clauses: Clauses): Bdd {
  return manager.scope(() => {
    if (clauses.length === 1) return manager.or(clauses[0].map((literal) => diagramOfLiteral(manager, literal)));
    const middle = clauses.length >> 1;
    return conjoinHalves(manager, clauses.slice(middle)).and(conjoinHalves(manager, clauses.slice(0, middle)));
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

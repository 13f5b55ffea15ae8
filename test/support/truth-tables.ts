/** Random Boolean functions as truth tables, the plain model against which diagrams are checked. */
import fc from "fast-check";
import { Manager } from "../../src/bdd/index.js";

export const VARIABLES = [0, 1, 2, 3, 4];
export const ROWS = Array.from({ length: 2 ** VARIABLES.length }, (_, bits) =>
  VARIABLES.map((variable) => ((bits >> variable) & 1) === 1),
);

export const truthTable = fc.array(fc.boolean(), { minLength: ROWS.length, maxLength: ROWS.length });

/** It collects garbage all the time, so that nodes move under the code that is tested. */
export const shuffledManager = fc.shuffledSubarray(VARIABLES, { minLength: VARIABLES.length }).map((order) => {
  const manager = new Manager({ variables: VARIABLES.length, tuning: { collectEvery: 3 } });
  manager.setOrder(order);
  return manager;
});

export function fromTable(manager, table) {
  const literal = (value, variable) => (value ? manager.variable(variable) : manager.variable(variable).not());
  return manager.or(ROWS.filter((_, row) => table[row]).map((row) => manager.and(row.map(literal))));
}

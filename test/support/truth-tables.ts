import fc from "fast-check";
import { Manager } from "../../src/bdd/index.js";

/** A truth table lists a function's value in each row; variable v is bit v of the row. */
export const VARIABLES = 6;
export const ROWS = Array.from({ length: 2 ** VARIABLES }, (_, row) => row);
export const NUMBERS = Array.from({ length: VARIABLES }, (_, variable) => variable);
export const bit = (row, variable) => ((row >> variable) & 1) === 1;
export const withBit = (row, [variable, value]) => (row & ~(1 << variable)) | (Number(value) << variable);

/** Random tables that ignore some variables, so that edges skip levels. */
export const anyTable = fc
  .tuple(
    fc.array(fc.boolean(), { minLength: ROWS.length, maxLength: ROWS.length }),
    fc.nat(ROWS.length - 1),
    fc.boolean(),
  )
  .map(([rows, used, all]) => (all ? rows : ROWS.map((row) => rows[row & used])));
export const anyOrder = fc.shuffledSubarray(NUMBERS, { minLength: VARIABLES });

/** Each row as a value for each variable. */
export const ASSIGNMENTS = ROWS.map((row) => NUMBERS.map((variable) => bit(row, variable)));

/** It collects garbage all the time, so that nodes move under the code that is tested. */
export const anyManager = anyOrder.map((order) => {
  const manager = new Manager({ variables: VARIABLES, tuning: { collectEvery: 3 } });
  manager.setOrder(order);
  return manager;
});

export function fromTable(manager, rows, variable = 0) {
  if (rows.length === 1) return rows[0] ? manager.true : manager.false;
  return manager.scope(() => {
    const [low, high] = [0, 1].map((value) =>
      fromTable(
        manager,
        rows.filter((_, row) => row % 2 === value),
        variable + 1,
      ),
    );
    return manager.variable(variable).ite(high, low);
  });
}

/** The textbook size: the distinct subfunctions that depend on their first variable. */
export function textbookSize(rows, order) {
  const found = new Set();
  let layer = [rows];
  for (const variable of order) {
    layer = layer.flatMap((table) => {
      const halves = [false, true].map((value) => ROWS.map((row) => table[withBit(row, [variable, value])]));
      if (String(halves[0]) !== String(halves[1])) found.add(String(table));
      return halves;
    });
    layer = [...new Map(layer.map((table) => [String(table), table])).values()];
  }
  return found.size;
}

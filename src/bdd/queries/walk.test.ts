import fc from "fast-check";
import { expect, test } from "vitest";
import { fromTable, ASSIGNMENTS, anyManager, anyTable } from "../../../test/support/truth-tables.js";
import { Manager } from "../index.js";

test("following low and high, or folding, gives each row of the truth table", () => {
  fc.assert(
    fc.property(anyManager, anyTable, (manager, table) => {
      const f = fromTable(manager, table);
      const follow = (row) => {
        let node = f;
        while (node.topVariable() !== null) node = row[node.topVariable()] ? node.high() : node.low();
        return node.isTrue;
      };
      const folded = (row) => f.fold(Boolean, (variable, low, high) => (row[variable] ? high : low));
      expect(ASSIGNMENTS.map(follow)).toEqual(table);
      expect(ASSIGNMENTS.map(folded)).toEqual(table);
    }),
    { numRuns: 30 },
  );
});

test("each true row is in one cube, and each false row in none", () => {
  fc.assert(
    fc.property(anyManager, anyTable, (manager, table) => {
      const cubes = [...fromTable(manager, table).cubes()];
      const holding = (row) => cubes.filter((cube) => cube.every(([variable, value]) => row[variable] === value));
      expect(ASSIGNMENTS.map((row) => holding(row).length)).toEqual(table.map(Number));
    }),
    { numRuns: 30 },
  );
});

test("a constant has no top variable, and is its own child", () => {
  const manager = new Manager();
  expect([manager.true.topVariable(), manager.true.low().isTrue, manager.false.high().isFalse]).toEqual([
    null,
    true,
    true,
  ]);
  expect([[...manager.true.cubes()], [...manager.false.cubes()]]).toEqual([[[]], []]);
});

test("a deep diagram with 2^49999 paths is folded node by node, and its cubes come lazily", () => {
  const manager = new Manager({ variables: 50_000 });
  const parity = manager.xor(manager.order.map((variable) => manager.variable(variable)));
  expect(parity.fold(Number, (_, low, high) => (low + high) / 2)).toBe(0.5);
  expect(parity.cubes().next().value).toHaveLength(50_000);
});

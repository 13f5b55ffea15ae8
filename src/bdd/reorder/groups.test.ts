import fc from "fast-check";
import { expect, test } from "vitest";
import { anyOrder, anyTable, fromTable, textbookSize, VARIABLES } from "../../../test/support/truth-tables.js";
import { InputError, Manager } from "../index.js";

test("sifting keeps each group together and in order, and every function as it was", () => {
  const cuts = fc.subarray([1, 2, 3, 4, 5]);
  const property = fc.property(fc.array(anyTable, { maxLength: 3 }), anyOrder, cuts, (tables, order, starts) => {
    const manager = new Manager({ variables: VARIABLES });
    manager.setOrder(order);
    const groups = [0, ...starts].map((start, i) => order.slice(start, starts[i]));
    for (const group of groups) manager.addGroup(group.toReversed());
    const functions = tables.map((rows) => fromTable(manager, rows));
    const before = manager.liveNodes();
    manager.sift();
    expect(manager.liveNodes()).toBeLessThanOrEqual(before);
    for (const group of groups) expect(manager.order.join("")).toContain(group.join(""));
    functions.forEach((f, i) => {
      expect(f.equals(fromTable(manager, tables[i]))).toBe(true);
      expect(f.nodeCount()).toBe(textbookSize(tables[i], manager.order));
    });
  });
  fc.assert(property, { numRuns: 150 });
});

test("groups move as wholes to the best order", () => {
  const manager = new Manager({ variables: ["a", "A", "b", "B", "c", "C", "d", "D"] });
  for (const name of "abcd") manager.addGroup([name, name.toUpperCase()]);
  const f = manager.parse("(a & A & c & C) | (b & B & d & D)");
  expect(f.nodeCount()).toBe(12);
  manager.sift();
  expect(f.nodeCount()).toBe(8);
});

test("a group cannot be scattered, shared or parted, until the groups are cleared", () => {
  const manager = new Manager({ variables: 4 });
  manager.addGroup([1, 2]);
  expect(() => manager.addGroup([0, 3])).toThrow(/must be neighbours/);
  expect(() => manager.addGroup([2, 3])).toThrow(/x2 is in a group already/);
  expect(() => manager.setOrder([1, 0, 2, 3])).toThrow(InputError);
  expect([manager.groups, manager.order]).toEqual([[[1, 2]], [0, 1, 2, 3]]);
  manager.clearGroups();
  manager.setOrder([1, 0, 2, 3]);
  expect([manager.groups, manager.order]).toEqual([[], [1, 0, 2, 3]]);
});

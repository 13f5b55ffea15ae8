import { expect, test } from "vitest";
import { Manager } from "./index.js";
import { range, variablesOf } from "./puzzles/build.js";

test("counts are exact where doubles are not", () => {
  const narrow = new Manager({ variables: 54 });
  expect(narrow.or(variablesOf(narrow)).count()).toBe(18014398509481983n);
  const wide = new Manager({ variables: 1100 });
  expect(wide.and(variablesOf(wide)).count()).toBe(1n);
});

test("a count follows the variables added since", () => {
  const manager = new Manager({ variables: 3 });
  const f = manager.variable(0).or(manager.variable(1));
  expect(f.count()).toBe(6n);
  expect(manager.addVariables(2)).toEqual([3, 4]);
  expect(f.count()).toBe(24n);
  manager.addVariables(1000);
  expect(f.count()).toBe(24n << 1000n);
});

test("constants count over every variable, or none", () => {
  expect(new Manager({ variables: 3 }).true.count()).toBe(8n);
  expect(new Manager().true.count()).toBe(1n);
  expect(new Manager().false.count()).toBe(0n);
});

test("sizes are the textbook's", () => {
  const manager = new Manager({ variables: 6 });
  const x = variablesOf(manager);
  const f = manager.or(range(3).map((i) => x[i].and(x[i + 3])));
  expect([f.nodeCount(), f.count()]).toEqual([14, 37n]);
});

test("every operation works at 100,000 levels", () => {
  const n = 100_000;
  const manager = new Manager({ variables: n });
  const x = variablesOf(manager);
  const [all, any, one] = [manager.and(x), manager.or(x), manager.exactly(1, x)];
  expect([all.count(), any.count(), one.count()]).toEqual([1n, (1n << BigInt(n)) - 1n, BigInt(n)]);
  expect(one.nodeCount()).toBe(2 * n - 1);
  expect(all.and(any).equals(all)).toBe(true);
  expect(all.or(one).count()).toBe(BigInt(n + 1));
  expect(all.xor(any).xor(all).equals(any)).toBe(true);
  expect(one.ite(any, all).equals(one.or(all))).toBe(true);
  expect(all.restrict([[n - 1, true]]).count()).toBe(2n);
  expect(one.restrict(range(n - 1).map((v) => [v, false])).equals(x[n - 1])).toBe(true);
  expect(one.exists([0, n - 1]).count()).toBe(BigInt(4 * (n - 1)));
  expect(all.exists(range(n)).isTrue).toBe(true);
});

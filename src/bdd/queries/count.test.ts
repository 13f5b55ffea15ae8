import { expect, test } from "vitest";
import { Manager } from "../index.js";
import { range, variablesOf } from "../puzzles/helpers.js";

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

test("a count over a stated set ignores the other variables, and needs all that matter", () => {
  const f = new Manager({ variables: 1100 }).parse("x0 | x1");
  expect(f.count([0, 1])).toBe(3n);
  expect(() => f.count([0])).toThrow("depends on x1");
  expect(() => f.count([0, 1, "x0"])).toThrow("x0 is listed twice");
});

test("sifting needs no set-up, and leaves names and handles alone", () => {
  const manager = new Manager({ variables: 6 });
  const x = variablesOf(manager);
  const f = manager.or(range(3).map((i) => x[i].and(x[i + 3])));
  expect([f.nodeCount(), f.count()]).toEqual([14, 37n]);
  manager.sift();
  expect([f.nodeCount(), f.count()]).toEqual([6, 37n]);
  expect(manager.parse("x0 & x3 | x1 & x4 | x2 & x5").equals(f)).toBe(true);
  expect(x.map((variable) => variable.support()[0])).toEqual(range(6));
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
  expect(any.forall([n - 1]).count()).toBe((1n << BigInt(n)) - 2n);
  expect(one.andExists(any, range(n - 1)).isTrue).toBe(true);
  expect(one.constrain(any).and(any).equals(one)).toBe(true);
  expect(all.compose([[n - 1, x[0]]]).count()).toBe(2n);
  expect(
    one
      .rename([
        [n - 1, n - 2],
        [n - 2, n - 1],
      ])
      .equals(one),
  ).toBe(true);
  expect(manager.atMost(1, x).and(manager.atLeast(1, x)).equals(one)).toBe(true);

  expect(one.support()).toHaveLength(n);
  expect(one.solution().indexOf(true)).toBe(n - 1);
  expect(one.evaluate(one.samples(3).next().value)).toBe(true);
  expect(one.cheapest([[77, -1]])).toMatchObject({ cost: -1, solution: { 77: true } });
  expect(one.shares()[n / 2]).toBeCloseTo(1 / n, 10);
  expect(one.trueCounts()[n / 2]).toBe(1n);
  expect(one.weightedCount([[5, [1, 3]]])).toBe(n + 2);
  expect(any.weightedCount([[5, [1n, 1n]]])).toBe(any.count());

  const names = range(n).map((v) => `x${v}`);
  expect(manager.parse(names.join(" & ")).equals(all)).toBe(true);
  expect(manager.parse(`${names.join(" | (")}${")".repeat(n - 1)}`).equals(any)).toBe(true);
});

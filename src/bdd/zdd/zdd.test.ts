import fc from "fast-check";
import { expect, test } from "vitest";
import { Manager, Zdd } from "../index.js";

const ELEMENTS = [0, 1, 2, 3, 4, 5];
/** The plain model: a set is a bit mask, and a family is a sorted list of them. */
const MASKS = Array.from({ length: 2 ** ELEMENTS.length }, (_, mask) => mask);
const setOf = (mask) => ELEMENTS.filter((element) => (mask >> element) & 1);
const maskOf = (set) => set.reduce((mask, element) => mask | (1 << element), 0);
const sorted = (numbers) => [...numbers].sort((a, b) => a - b);
const distinct = (masks) => sorted(new Set(masks));
const includes = (a, b) => (a & b) === b;
const minimal = (f) => f.filter((a) => !f.some((b) => a !== b && includes(a, b)));
const complement = (f) => MASKS.filter((mask) => !f.includes(mask));

/** Each operation on diagrams, and on the model. */
const operations = {
  union: [(f, g) => f.union(g), (f, g) => [...f, ...g]],
  intersection: [(f, g) => f.intersection(g), (f, g) => f.filter((a) => g.includes(a))],
  difference: [(f, g) => f.difference(g), (f, g) => f.filter((a) => !g.includes(a))],
  join: [(f, g) => f.join(g), (f, g) => f.flatMap((a) => g.map((b) => a | b))],
  nonSupersets: [(f, g) => f.nonSupersets(g), (f, g) => f.filter((a) => !g.some((b) => includes(a, b)))],
  minimal: [(f) => f.minimal(), minimal],
  containing: [(f, _, x) => f.containing(x), (f, _, x) => f.filter((a) => (a >> x) & 1)],
  without: [(f, _, x) => f.without(x), (f, _, x) => f.filter((a) => !((a >> x) & 1))],
  toggle: [(f, _, x) => f.toggle(x), (f, _, x) => f.map((a) => a ^ (1 << x))],
  complement: [(f) => f.manager.familyOf(f.toBdd().not()), complement],
  minimalSolutions: [
    (f, g) => f.manager.minimalSolutions(f.toBdd().xor(g.toBdd())),
    (f, g) => minimal(MASKS.filter((a) => f.includes(a) !== g.includes(a))),
  ],
  minimalSolutionsOfMonotone: [
    (f) => f.manager.minimalSolutionsOfMonotone(f.join(f.manager.familyOf(f.manager.true)).toBdd()),
    minimal,
  ],
  overItsSupport: [
    (f) => f.manager.familyOf(f.toBdd(f.support())),
    (f) => MASKS.filter((a) => f.includes(a & f.reduce((all, b) => all | b, 0))),
  ],
};

const masks = fc.oneof(fc.subarray(MASKS), fc.subarray(MASKS, { maxLength: 4 }), fc.subarray([0, 1, 32]));
const order = fc.shuffledSubarray(ELEMENTS, { minLength: ELEMENTS.length });
const step = fc.tuple(fc.constantFrom(...Object.keys(operations)), fc.nat(), fc.nat(), fc.constantFrom(...ELEMENTS));

function managerIn(variableOrder, options = {}) {
  const manager = new Manager({ variables: variableOrder.length, ...options });
  manager.setOrder(variableOrder);
  return manager;
}

test.each([{}, { collectEvery: 1 }, { collectEvery: 7 }])("operations agree with plain sets under %j", (tuning) => {
  const starts = fc.array(masks, { minLength: 5 });
  const property = fc.property(order, starts, fc.array(step, { minLength: 25 }), (variableOrder, families, steps) => {
    const manager = managerIn(variableOrder, { tuning });
    const pool = families.map((model) => ({ model, zdd: manager.family(model.map(setOf)) }));
    for (const [name, first, second, element] of steps) {
      const [f, g] = [first, second].map((pick) => pool[pick % pool.length]);
      const [onDiagrams, onModels] = operations[name];
      const zdd = manager.scope(() => onDiagrams(f.zdd, g.zdd, element));
      const model = distinct(onModels(f.model, g.model, element));
      expect(sorted([...zdd].map(maskOf)), name).toEqual(model);
      pool.push({ zdd, model });
    }
    for (const { zdd, model } of pool) expect(zdd.equals(manager.family(model.map(setOf)))).toBe(true);
  });
  fc.assert(property, { numRuns: 25 });
});

test("queries agree with plain sets", () => {
  const costList = fc.array(fc.integer({ min: -5, max: 9 }), { minLength: 6, maxLength: 6 });
  const property = fc.property(order, masks, costList, (variableOrder, model, costs) => {
    const sets = model.map(setOf);
    const zdd = managerIn(variableOrder).family(sets);
    expect(zdd.count()).toBe(BigInt(sets.length));
    expect(zdd.isEmpty).toBe(sets.length === 0);
    expect(zdd.support()).toEqual(distinct(sets.flat()));
    expect(MASKS.filter((mask) => zdd.has(setOf(mask)))).toEqual(model);
    const f = zdd.toBdd();
    expect(MASKS.filter((mask) => f.evaluate(ELEMENTS.map((x) => includes(mask, 1 << x))))).toEqual(model);

    const sizes = Array.from({ length: Math.max(-1, ...sets.map(({ length }) => length)) + 1 }, (_, size) => size);
    expect(zdd.countBySize()).toEqual(sizes.map((size) => BigInt(sets.filter((set) => set.length === size).length)));

    const costOf = (set) => set.reduce((total, element) => total + costs[element], 0);
    const listed = [...zdd.cheapestFirst(costs.entries())];
    expect(listed.map(({ cost }) => cost)).toEqual(sorted(sets.map(costOf)));
    expect(listed.map(({ set }) => costOf(set))).toEqual(sorted(sets.map(costOf)));
    expect(sorted(listed.map(({ set }) => maskOf(set)))).toEqual(model);
    expect(zdd.cheapest(costs.entries())).toEqual(listed[0] ?? null);
  });
  fc.assert(property, { numRuns: 100 });
});

function queens(manager, n) {
  let boards = manager.family([[]]);
  for (let row = 0; row < n; row++) {
    const before = boards;
    boards = manager.scope(() => {
      let placed = manager.family([]);
      for (let column = 0; column < n; column++) {
        let safe = before;
        for (let square = 0; square < row * n; square++) {
          const across = Math.abs((square % n) - column);
          if (across === 0 || across === row - Math.floor(square / n)) safe = safe.without(square);
        }
        placed = placed.union(safe.toggle(row * n + column));
      }
      return placed;
    });
    before.dispose();
  }
  return boards;
}

test.each([
  [4, 2n, 8],
  [5, 10n, 40],
  [6, 4n, 24],
  [7, 40n, 186],
  [8, 92n, 373],
  [9, 352n, 1309],
  [10, 724n, 3120],
  [11, 2680n, 10503],
  ...(process.env.ABAX_SLOW_TESTS === "1" ? [[12, 14200n, 45833]] : []),
])("%i queens have %i sets in %i nodes, as in CUDD", (n, sets, nodes) => {
  const manager = new Manager({ variables: n * n });
  const boards = queens(manager, n);
  expect([boards.count(), boards.nodeCount(), manager.liveNodes()]).toEqual([sets, nodes, nodes]);
});

test("depth is no limit", () => {
  const n = 50_000;
  const manager = new Manager({ variables: n });
  const all = manager.order;
  const whole = manager.family([all]);
  const singles = manager.family(all.map((element) => [element]));
  const powerSet = manager.familyOf(manager.true);
  expect(powerSet.count()).toBe(2n ** BigInt(n));
  expect(powerSet.toBdd().isTrue).toBe(true);
  expect(whole.join(singles).equals(whole)).toBe(true);
  expect(whole.union(singles).minimal().equals(singles)).toBe(true);
  expect(powerSet.intersection(singles).equals(singles)).toBe(true);
  expect([...powerSet.nonSupersets(singles)]).toEqual([[]]);
  expect(powerSet.difference(powerSet.without(n - 1)).equals(powerSet.containing(n - 1))).toBe(true);
  expect([...whole.toggle(n - 1)]).toEqual([all.slice(0, -1)]);
  expect(whole.countBySize()[n]).toBe(1n);
  expect(singles.cheapest([[n - 1, -1]])).toEqual({ set: [n - 1], cost: -1 });
});

test("scopes free families, except those that are returned or kept", () => {
  const manager = new Manager({ variables: ["a", "b", "c"] });
  let freed, kept;
  const { returned } = manager.scope(() => {
    freed = manager.family([["a"]]);
    kept = manager.family([["b"]]).keep();
    return { returned: [manager.family([["c", "c"]])] };
  });
  expect(() => freed.count()).toThrow("its scope has ended");
  expect(returned[0]).toBeInstanceOf(Zdd);
  expect([...kept, ...returned[0]]).toEqual([[1], [2]]);
  expect(manager.liveNodes()).toBe(2);
  kept.dispose();
  expect(manager.liveNodes()).toBe(1);
});

test.each([
  ["node-limit", (manager) => (manager.maxNodes = 2000)],
  ["time-limit", (manager) => manager.setTimeout(0)],
])("after the %s, families are as they were", (code, limit) => {
  const manager = new Manager({ variables: 100 });
  const small = queens(manager, 6);
  limit(manager);
  expect(() => manager.scope(() => queens(manager, 10))).toThrow(expect.objectContaining({ code }));
  manager.maxNodes = Infinity;
  manager.setTimeout(Infinity);
  expect(queens(manager, 6).equals(small)).toBe(true);
  expect(queens(manager, 10).count()).toBe(724n);
});

/** Its diagram is exponential in this order, and linear once each x lies beside its partner. */
function anyPair(manager, pairs) {
  const pair = (x) => manager.variable(x).and(manager.variable(x + pairs));
  return manager.scope(() => manager.or(Array.from({ length: pairs }, (_, x) => pair(x))));
}

test("a live family refuses reordering, and crosses it as a Bdd", () => {
  const manager = new Manager({ variables: 3 });
  const family = manager.family([[0], [1, 2]]);
  const refusal = expect.objectContaining({ code: "order-fixed" });
  expect(() => manager.sift()).toThrow(refusal);
  expect(() => manager.setOrder([2, 1, 0])).toThrow(refusal);
  const f = family.toBdd();
  family.dispose();
  const onlyEmptySet = manager.family([[]]);
  manager.setOrder([2, 1, 0]);
  expect([...manager.familyOf(f)]).toEqual([[1, 2], [0]]);
  expect([...onlyEmptySet]).toEqual([[]]);
});

test("automatic sifting waits while a family is live, and then goes on", () => {
  const manager = new Manager({ variables: 26, autoSift: true });
  const before = manager.order;
  const family = manager.family([[0, 25], [7]]);
  const f = anyPair(manager, 13);
  expect(manager.order).toEqual(before);
  expect([...family]).toEqual([[0, 25], [7]]);
  family.dispose();
  expect(
    f.xor(
      manager.exactly(
        13,
        before.map((x) => manager.variable(x)),
      ),
    ).isFalse,
  ).toBe(false);
  expect(manager.order).not.toEqual(before);
});

test("a conversion that automatic sifting interrupts starts again in the new order", () => {
  const manager = new Manager({ variables: 6000, autoSift: true });
  const before = manager.order;
  const f = anyPair(manager, 5);
  expect(manager.order).toEqual(before);
  const family = manager.familyOf(f);
  expect(manager.order).not.toEqual(before);
  expect([family.has([3, 8]), family.has([3, 9])]).toEqual([true, false]);
  expect(family.toBdd().equals(f)).toBe(true);
});

test("mistakes are named", () => {
  const manager = new Manager({ variables: ["a", "b"] });
  const family = manager.family([["a", "b"]]);
  const f = manager.parse("a & b");
  expect(() => family.union(f)).toThrow("expected a Zdd");
  expect(() => f.and(family)).toThrow("expected a Bdd");
  expect(() => manager.familyOf(family)).toThrow("expected a Bdd");
  expect(() => family.join(new Manager().family([]))).toThrow("another manager");
  expect(() => family.union(family, family)).toThrow("one Zdd");
  expect(() => family.without("a", "b")).toThrow("one element");
  expect(() => family.without("c")).toThrow('no variable "c"');
  expect(() => manager.family(["a", "b"])).toThrow("give a list of variables");
  expect(() => family.toBdd(["a"])).toThrow("depends on b");
  expect(() => manager.familyOf(f, ["b"])).toThrow("depends on a");
  expect(() => family.cheapest({ a: 1e308, b: 1e308 })).toThrow("scale them down");
  expect(() => family | family).toThrow("operators do not work");
});

import fc from "fast-check";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../../test/support/cli.js";
import { InputError, loadGraphillion, Manager, saveGraphillion, toDot } from "../index.js";
import { range } from "../puzzles/helpers.js";

const ELEMENTS = range(6);
const SETS = range(64).map((mask) => ELEMENTS.filter((element) => (mask >> element) & 1));
const anyOrder = fc.shuffledSubarray(ELEMENTS, { minLength: 6 });
const sixOf = (arbitrary) => fc.array(arbitrary, { minLength: 6, maxLength: 6 });
const sum = (numbers) => numbers.reduce((a, b) => a + b, 0);
const listed = (sets) => [...sets].map(String).sort();

function managerIn(order) {
  const manager = new Manager({ variables: 6, tuning: { collectEvery: 3 } });
  manager.setOrder(order);
  return manager;
}

/** Checks random families under random orders against a plain list of their sets. */
function forAll(extra, check) {
  const anySets = fc.oneof(fc.subarray(SETS), fc.subarray(SETS, { maxLength: 3 }), fc.subarray([[]]));
  const property = fc.property(anyOrder, anySets, extra, (order, sets, more) => {
    check(managerIn(order).family(sets), sets, more);
  });
  fc.assert(property, { numRuns: 60 });
}

test("bounds on size and on cost", () =>
  forAll(fc.tuple(sixOf(fc.integer({ min: -9, max: 9 })), fc.integer({ min: -12, max: 12 })), (zdd, sets, more) => {
    const [costs, bound] = more;
    const k = Math.abs(bound) % 8;
    const costOf = (set) => sum(set.map((element) => costs[element]));
    const check = (result, keep) => expect(result.equals(zdd.manager.family(sets.filter(keep)))).toBe(true);
    check(zdd.atMost(k), (set) => set.length <= k);
    check(zdd.atLeast(k), (set) => set.length >= k);
    check(zdd.exactly(k), (set) => set.length === k);
    check(zdd.costAtMost(bound, costs.entries()), (set) => costOf(set) <= bound);
    check(zdd.costAtLeast(bound, costs.entries()), (set) => costOf(set) >= bound);
    check(zdd.costExactly(bound, costs.entries()), (set) => costOf(set) === bound);
  }));

test("bounds agree with a table of sums where nodes have thousands of answers", () => {
  const manager = new Manager({ variables: 26 });
  const costs = range(26).map((i) => 1 + ((7919 * (i + 1) ** 2) % 1009));
  const ways = range(6001).map((total) => Number(total === 0));
  for (const cost of costs) for (let total = 6000; total >= cost; total--) ways[total] += ways[total - cost];
  const all = manager.familyOf(manager.true);
  expect(all.costAtMost(6000, costs.entries()).count()).toBe(BigInt(sum(ways)));
  expect(all.costExactly(6000, costs.entries()).count()).toBe(BigInt(ways[6000]));
});

test("2^48 different sums need few nodes when their intervals are shared", () => {
  const manager = new Manager({ variables: 48 });
  const costs = range(48).map((i) => 2 ** (47 - i));
  expect(manager.familyOf(manager.true).costAtMost(1e14, costs.entries()).count()).toBe(10n ** 14n + 1n);
});

test("weighted counts weigh the elements that a set lacks too", () =>
  forAll(sixOf(fc.tuple(fc.integer({ min: -3, max: 5 }), fc.integer({ min: -3, max: 5 }))), (zdd, sets, weights) => {
    const total = (over) => sum(sets.map((set) => over.reduce((all, x) => all * weights[x][+set.includes(x)], 1)));
    expect(zdd.weightedCount(weights.entries()) + 0).toBe(total(ELEMENTS));
    const exact = weights.map((pair) => pair.map(BigInt));
    expect(zdd.weightedCount(exact.entries(), zdd.support())).toBe(BigInt(total(zdd.support())));
  }));

test("samples are uniform, and repeat by seed", () =>
  forAll(fc.nat(), (zdd, sets, seed) => {
    if (sets.length === 0) return expect(() => zdd.samples(seed)).toThrow("no set");
    const draw = (count, stream = zdd.samples(seed)) => range(count).map(() => String(stream.next().value));
    const tally = new Map(sets.map((set) => [String(set), 0]));
    for (const sample of draw(50 * sets.length)) tally.set(sample, tally.get(sample) + 1);
    // Pearson's statistic, within six deviations of its mean. A sample that is not in the family makes it NaN.
    const statistic = sum([...tally.values()].map((count) => (count - 50) ** 2 / 50));
    expect(statistic).toBeLessThan(tally.size + 6 * Math.sqrt(2 * tally.size) + 6);
    expect(draw(3)).toEqual(draw(3));
  }));

test("walking gives the sets, and making the same nodes gives the family", () =>
  forAll(fc.constant(), (zdd, sets) => {
    const { manager } = zdd;
    const terminal = (value) => (value ? [[]] : []);
    const node = (x, low, high) => [...low, ...high.map((set) => [x, ...set].sort())];
    const follow = (f) =>
      f.topVariable() === null ? terminal(!f.isEmpty) : node(f.topVariable(), follow(f.low()), follow(f.high()));
    expect(listed(follow(zdd))).toEqual(listed(sets));
    expect(listed(zdd.fold(terminal, node))).toEqual(listed(sets));
    const rebuilt = zdd.fold((value) => manager.family(terminal(value)), manager.node.bind(manager));
    expect(rebuilt.equals(zdd)).toBe(true);
  }));

test("a saved family loads the same under any order, and is refused if cut", () =>
  forAll(fc.tuple(anyOrder, fc.nat()), (zdd, sets, [order, cut]) => {
    const text = saveGraphillion(zdd);
    const other = managerIn(order);
    expect(loadGraphillion(text, other).equals(other.family(sets))).toBe(true);
    const copy = loadGraphillion(`\uFEFF${text.replaceAll("\n", "\r\n")}`);
    expect([listed(copy), copy.nodeCount()]).toEqual([listed(sets), zdd.nodeCount()]);
    expect(() => loadGraphillion(text.slice(0, cut % (text.length - 1)))).toThrow(InputError);
  }));

test("Graphillion's elements count from 1", () => {
  const family = loadGraphillion("549755813 3 B T\n7 2 B 549755813\n0 1 7 T\n.\n");
  expect([...family]).toEqual([[0], [1, 2]]);
  expect(saveGraphillion(family)).toBe("2 3 B T\n3 2 B 2\n4 1 3 T\n.\n");
});

test.each([
  [".", "a node is"],
  ["T\n2 1 B T\n.", "only a dot"],
  ["2 1 B T\n.\nT\n.", "more after the dot"],
  ["2 0 B T\n.", "an element must be"],
  ["2 1 B 2\n.", "no node 2"],
  ["2 1 T B\n.", "cannot be B"],
  ["2 2 B T\n2 1 B 2\n.", "defined twice"],
  ["2 2 B T\n3 1 B T\n.", "line 1: no later node"],
  ["2 1 B T\n3 1 B 2\n.", "no one order"],
])("the damaged file %j is refused", (text, message) => expect(() => loadGraphillion(text)).toThrow(message));

test("a drawing has the family's nodes and no others", () => {
  const dot = toDot(new Manager({ variables: ["a", "b"] }).family([[], ["b"]]));
  expect(dot.match(/label="\w"/g)).toEqual(['label="b"', 'label="1"']);
  expect(dot.match(/n2 -> n1 \[style=(dashed|solid)/g)).toHaveLength(2);
});

test("mistakes are named", () => {
  const manager = new Manager({ variables: ["a", "b"] });
  const [none, b] = [manager.family([]), manager.family([["b"]])];
  expect(manager.node("a", b, none).equals(b)).toBe(true);
  expect(() => manager.node("b", none, b)).toThrow("b must be above");
  expect(() => manager.node("b", manager.family([["a"]]), none)).toThrow("low family has a");
  expect(() => manager.node("a", manager.true, b)).toThrow("expected a Zdd");
  expect(() => b.costAtMost(1, { b: 0.1 })).toThrow("whole number");
  expect(() => b.costAtMost(NaN, {})).toThrow("whole number");
  expect(() => b.costAtMost(1, { b: 2e15 })).toThrow("scale them down");
  expect(() => b.atMost(1, { b: 2 })).toThrow("costAtMost");
  expect(() => b.weightedCount({}, ["a"])).toThrow("depends on b");
  expect(() => saveGraphillion(manager.true)).toThrow("expected a Zdd");
});

test("a family may be 30,000 levels deep", () => {
  const n = 30_000;
  const manager = new Manager({ variables: n });
  const all = manager.familyOf(manager.true);
  const singles = all.exactly(1);
  expect(singles.weightedCount([[5, [1n, 3n]]])).toBe(BigInt(n + 2));
  expect(Math.abs(all.samples().next().value.length - n / 2)).toBeLessThan(500);
  expect(loadGraphillion(saveGraphillion(singles), manager).equals(singles)).toBe(true);
});

// The paths are OEIS A007764, and the shortest are central binomial coefficients.
test.each([
  [3, "12", "6"],
  [7, "575780564", "924"],
])("the example counts the paths across a grid of side %i", (size, paths, shortest) => {
  const output = execFileSync(process.execPath, [join(root, "examples/grid-paths.mjs"), String(size)]);
  expect(String(output).match(/^\d+/gm)).toEqual([paths, shortest]);
});

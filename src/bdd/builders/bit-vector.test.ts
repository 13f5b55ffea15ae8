import { expect, test } from "vitest";
import { Manager } from "../index.js";

const CASES = {
  add: (a, b) => (a + b) & 15,
  subtract: (a, b) => (a - b) & 15,
  multiply: (a, b) => (a * b) & 15,
  shiftLeft: (a, b) => (a << b) & 15,
  shiftRight: (a, b) => a >> b,
  equalTo: (a, b) => a === b,
  lessThan: (a, b) => a < b,
  atMost: (a, b) => a <= b,
  greaterThan: (a, b) => a > b,
  atLeast: (a, b) => a >= b,
};

test.each(Object.keys(CASES))("%s is right for every pair of 4-bit numbers, and with a constant", (name) => {
  const manager = new Manager({ tuning: { collectEvery: 11 } });
  const [a, b] = manager.addBitVectors(["a", "b"], 4);
  const results = manager.scope(() => [a[name](b), a[name](3)]);
  manager.sift();
  const pairs = new Set();
  for (const values of manager.true.solutions()) {
    const [x, y] = [a, b].map((vector) => Number(vector.valueIn(values)));
    const found = results.map((result) => (result.bits ? Number(result.valueIn(values)) : result.evaluate(values)));
    expect(found).toEqual([CASES[name](x, y), CASES[name](x, 3)]);
    pairs.add(16 * x + y);
  }
  expect(pairs.size).toBe(256);
});

test("wide vectors stay small and exact", () => {
  const manager = new Manager();
  const [a, b] = manager.addBitVectors(["a", "b"], 64);
  const f = a
    .add(b)
    .equalTo(2n ** 63n + 5n)
    .and(a.equalTo(2n ** 64n - 1n));
  expect([f.count(), b.valueIn(f.solution())]).toEqual([1n, 2n ** 63n + 6n]);
});

test("a result is its own, and what does not fit is refused", () => {
  const manager = new Manager();
  const [a] = manager.addBitVectors(["a"], 3);
  for (const copy of [a.resize(5), a.shiftLeft(1)]) copy.dispose();
  expect(a.lessThan(5).count()).toBe(5n);
  for (const constant of [8, -1, 0.5]) expect(() => a.add(constant)).toThrow("fits 3 bits");
  expect(() => a.add(a.resize(4))).toThrow("widths 3 and 4 differ");
});

test("domains colour a five-cycle in (k − 1)^5 − (k − 1) ways", () => {
  const manager = new Manager();
  const nodes = manager.scope(() => manager.addDomains([..."abcde"], 3));
  const proper = manager.and(nodes.flatMap((node, i) => [node.valid(), node.equalTo(nodes[(i + 1) % 5]).not()]));
  expect(proper.count()).toBe(30n);
  expect(nodes[1].valueIn(proper.and(nodes[1].is(2)).solution())).toBe(2);
  expect(() => nodes[0].is(3)).toThrow("from 0 to 2");
  const [[one], [nine]] = [manager.addDomains(["one"], 1), manager.addDomains(["nine"], 9)];
  expect(one.valid().and(one.equalTo(nine)).implies(nine.is(0)).isTrue).toBe(true);
});

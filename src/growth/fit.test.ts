import { expect, test } from "vitest";
import { Random } from "../common/random.js";
import { fitGrowth } from "./fit.js";

const doubling = (count) => Array.from({ length: count }, (_, i) => 4 << i);
const fit = (sizes, cost) => fitGrowth(sizes.map((n) => ({ n, value: cost(n) })));

test.each([
  ["1", doubling(16), () => 1],
  ["log n", doubling(16), Math.log2],
  ["n", doubling(16), (n) => n],
  ["n log n", doubling(16), (n) => n * Math.log2(n)],
  ["n^2", doubling(10), (n) => (n * (n - 1)) / 2],
  ["n^3", doubling(7), (n) => n ** 3],
  ["2^n", [4, 6, 8, 11, 16, 20, 25], (n) => 1.618 ** n],
])("names %s through overhead and noise", (law, sizes, cost) => {
  const random = new Random(law);
  expect(fit(sizes, (n) => (5 + cost(n)) * (1 + 0.05 * random.fraction())).law).toBe(law);
});

test("a cache cliff does not turn n into n log n", () => {
  expect(fit(doubling(18), (n) => n * (n > 30_000 ? 2 : 1)).law).toBe("n");
});

test("names every law that a narrow range cannot tell apart", () => {
  const { law, alsoFits } = fit([1000, 2000, 4000], (n) => n);
  expect([law, ...alsoFits]).toEqual(expect.arrayContaining(["n", "n log n"]));
  expect(fit([8], () => 3).alsoFits).toHaveLength(6);
});

test("gives an exponent that is none of the laws'", () => {
  const { value, low, high } = fit(doubling(12), (n) => n ** 1.5).exponent;
  expect(value).toBeCloseTo(1.5);
  expect([low > 1.3, high < 1.7]).toEqual([true, true]);
});

test.each([NaN, -1, Infinity])("refuses the value %d", (value) => {
  expect(() => fitGrowth([{ n: 1, value }])).toThrow("cannot fit");
});

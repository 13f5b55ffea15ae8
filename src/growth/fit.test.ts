import { expect, test } from "vitest";
import { Random } from "../common/random.js";
import { fitGrowth } from "./fit.js";
import { LAWS, valueAt } from "./laws.js";

const doubling = (count) => Array.from({ length: count }, (_, i) => 4 << i);
const fit = (sizes, cost, options) =>
  fitGrowth(
    sizes.map((n) => ({ n, value: cost(n) })),
    options,
  );
const count = (sizes, cost) => fit(sizes, (n) => Math.round(cost(n)), { exact: true });
const SMALL = [4, 5, 6, 7, 8, 9, 10, 11, 13, 16];
const { log2 } = Math;
const factorial = (n) => (n < 2 ? 1 : n * factorial(n - 1));

function noisy(cost, seed) {
  const random = new Random(seed);
  return (n) => cost(n) * (1 + 0.05 * random.fraction());
}

test.each([
  ["1", doubling(16), () => 1],
  ["log n", doubling(16), log2],
  ["sqrt n", doubling(16), Math.sqrt],
  ["n", doubling(16), (n) => n],
  ["n log n", doubling(16), (n) => n * log2(n)],
  ["n^2", doubling(10), (n) => (n * (n - 1)) / 2],
  ["n^2 log n", doubling(10), (n) => n * n * log2(n)],
  ["n^3", doubling(7), (n) => n ** 3],
  ["n^4", doubling(6), (n) => n ** 4],
  ["2^n", [4, 6, 8, 11, 16, 20, 25], (n) => 1.618 ** n],
])("names %s in times with overhead and noise, and alone in counts", (law, sizes, cost) => {
  expect(
    fit(
      sizes,
      noisy((n) => 5 + cost(n), law),
    ).law,
  ).toBe(law);
  expect(count(sizes, (n) => 1000 * cost(n))).toMatchObject({ law, alsoFits: [] });
});

test.each([
  ["log n", doubling(19), (n) => 2 * log2(n) + 7],
  ["sqrt n", doubling(19), Math.sqrt],
  ["n", doubling(19), (n) => 2 * n - log2(n) - 1],
  ["n log n", doubling(19), (n) => n * log2(n) - 1.44 * n + log2(n) / 2],
  ["n log n", doubling(12), (n) => n * log2(n) + 5 * n],
  ["n^2", doubling(10), (n) => n * n + 3 * n * log2(n) + 10 * n],
  ["n^3", doubling(8), (n) => (n * (n + 1) * (n + 2)) / 6],
  ["n^4", [4, 6, 8, 11, 16, 23, 32, 45, 64, 90], (n) => (n * (n - 1) * (n - 2) * (n - 3)) / 24],
  ["n^1.585", doubling(14), (n) => n ** 1.585],
  ["n^1.585", doubling(14), (n) => 9 * 3 ** log2(n) - 8 * n],
  ["n^2.807", doubling(9), (n) => 7 * 7 ** log2(n) - 6 * n * n],
  ["n^2.03", doubling(12), (n) => 1000 * n ** 2.03],
  ["n^5", doubling(7), (n) => n ** 5],
  ["none", doubling(19), (n) => n * log2(n) ** 2],
  ["none", doubling(19), (n) => n * log2(log2(n))],
  ["none", doubling(19), (n) => log2(n) ** 2],
  ["n!", SMALL, factorial],
  ["none", SMALL, (n) => n * n * 2 ** n],
  ["n^1.5", doubling(14), (n) => 2 * n ** 1.5 + n * log2(n)],
  ["none", doubling(12), (n) => 1e9 / n],
])("counts with further terms, case %#: %s", (law, sizes, cost) => {
  expect(count(sizes, cost)).toMatchObject({ law, alsoFits: [] });
});

test("one count off the powers of two does not hide Karatsuba's exponent", () => {
  expect(count([...doubling(9), 1448], (n) => (n === 1448 ? 134_000 : 3 ** log2(n))).law).toMatch(/^n\^1\.(5[89]|6)/);
});

test("exact counts get a tight interval, even unannounced", () => {
  const { law, exponent } = fit(doubling(7), (n) => n ** 4);
  expect([law, exponent.low, exponent.high]).toEqual(["n^4", expect.closeTo(4, 6), expect.closeTo(4, 6)]);
});

test("times between two laws get a fitted power", () => {
  const { law, alsoFits, exponent } = fit(
    doubling(12),
    noisy((n) => 20 + n ** 1.585, 1),
  );
  expect(law).toMatch(/^n\^1\.(5[6-9]|6[01]?)$/);
  expect([alsoFits, exponent.low < 1.585, exponent.high > 1.585]).toEqual([[], true, true]);
});

test("times of n log² n do not get n log n alone", () => {
  const { law, alsoFits } = fit(
    doubling(15),
    noisy((n) => n * log2(n) ** 2, 1),
  );
  expect([law, ...alsoFits]).toContainEqual(expect.stringMatching(/^n\^1\.[12]/));
});

test.each([
  [1.618, [4, 23, 27, 29, 32, 33, 35]],
  [3, [4, 8, 11, 13, 14, 15, 16]],
])("a large start-up does not lower the base %d of an exponential", (base, sizes) => {
  const cost = (n) => 0.25 + 2.5 * base ** (n - sizes.at(-1));
  const { law, alsoFits, curve } = fit(sizes, cost);
  expect([law, alsoFits]).toEqual(["2^n", []]);
  expect(Math.abs(Math.log(valueAt(curve, 100) / cost(100)))).toBeLessThan(Math.log(3));
});

test("a large start-up does not hide a power between two laws", () => {
  // Python's 3**n, which multiplies by Karatsuba's method.
  const seconds = { 4: 0.209, 65536: 0.22, 262144: 0.27, 1048576: 0.35, 4194304: 1.295, 8388608: 3.441 };
  const { law, alsoFits } = fit(Object.keys(seconds).map(Number), (n) => seconds[n]);
  expect([law, ...alsoFits]).toContainEqual(expect.stringMatching(/^n\^1\.[56]/));
});

test("rough counts do not get a named law that is a clearly different power", () => {
  expect(count(doubling(19), (n) => Math.ceil(Math.cbrt(n))).law).toMatch(/^n\^0\.3/);
});

test("times that jump about have no law and no curve", () => {
  expect(fit(doubling(12), (n) => (log2(n) % 2 ? n : n * n))).toMatchObject({ law: "none", alsoFits: [], curve: null });
});

test("a cache cliff does not turn n into n log n", () => {
  expect(fit(doubling(18), (n) => n * (n > 30_000 ? 2 : 1)).law).toBe("n");
});

test("names every law that a narrow range cannot tell apart", () => {
  const { law, alsoFits } = fit([1000, 2000, 4000], (n) => n);
  expect([law, ...alsoFits]).toEqual(expect.arrayContaining(["n", "n log n"]));
  expect(fit([8], () => 3).alsoFits).toHaveLength(LAWS.length - 1);
});

test("the curve predicts a far larger size", () => {
  const cost = (n) => 500 + (n * (n - 1)) / 2;
  expect(valueAt(count(doubling(8), cost).curve, 1e6) / cost(1e6)).toBeCloseTo(1, 6);
  expect(valueAt(fit(doubling(8), noisy(cost, 1)).curve, 1e6) / cost(1e6)).toBeCloseTo(1, 1);
});

test.each([NaN, -1, Infinity])("refuses the value %d", (value) => {
  expect(() => fitGrowth([{ n: 1, value }])).toThrow("cannot fit");
});

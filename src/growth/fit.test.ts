import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { Random } from "../common/random.js";
import { growthFiles } from "../report/data-files/growth.js";
import { checkGrowth, judgeLaw } from "./expectations.js";
import { fitGrowth } from "./fit.js";
import { LAWS, valueAt } from "./laws.js";
import { predict } from "./results.js";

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

const possible = ({ law, alsoFits }) => (law === "unclear" ? alsoFits : [law]);
const sample = (name) => `test/samples/growth/${name}`;
const readSample = (name) => JSON.parse(readFileSync(sample(name), "utf8"));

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
])("keeps %s possible in times with overhead and noise, and names it in counts", (law, sizes, cost) => {
  expect(
    possible(
      fit(
        sizes,
        noisy((n) => 5 + cost(n), law),
      ),
    ),
  ).toContain(law);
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
  ["2^n", SMALL, (n) => n * n * 2 ** n],
  ["n^1.5", doubling(14), (n) => 2 * n ** 1.5 + n * log2(n)],
  ["none", doubling(12), (n) => 1e9 / n],
])("counts with further terms, case %#: %s", (law, sizes, cost) => {
  expect(count(sizes, cost)).toMatchObject({ law, alsoFits: [] });
});

test("one count off the powers of two does not hide Karatsuba's exponent", () => {
  const found = count([...doubling(9), 1448], (n) => (n === 1448 ? 134_000 : 3 ** log2(n)));
  expect(possible(found)).toContainEqual(expect.stringMatching(/^n\^1\.(5[89]|6)/));
});

test("exact counts get a tight interval, even unannounced", () => {
  const { law, exponent } = fit(doubling(7), (n) => n ** 4);
  expect([law, exponent.low, exponent.high]).toEqual(["n^4", expect.closeTo(4, 6), expect.closeTo(4, 6)]);
});

test("times between two laws name neither, and rule their own power in", () => {
  const found = fit(
    doubling(12),
    noisy((n) => 20 + n ** 1.585, 1),
  );
  expect([found.law, judgeLaw(found, "n^1.585", false)]).toEqual(["unclear", "unclear"]);
});

test.each([1, 2, 3])("times keep a law possible on top of a large linear term, seed %d", (seed) => {
  const sizes = [100, 200, 500, 1000, 2000, 5000, 1e4, 2e4, 5e4, 1e5];
  const verdict = (law, cost) => judgeLaw(fit(sizes, noisy(cost, seed)), law, false);
  expect(verdict("n log n", (n) => n * (log2(n) + 45))).toBe("unclear");
  expect(verdict("n^2", (n) => n * (n + 15_000))).toBe("unclear");
  expect(verdict("n^2", (n) => n * log2(n))).toBe("fail");
});

test("smooth times name a whole power, but never a logarithm", () => {
  const smooth = (cost) => fit(doubling(14).slice(6), noisy(cost, 1));
  expect(smooth((n) => n * n).law).toBe("n^2");
  expect(smooth((n) => n * log2(n))).toMatchObject({ law: "unclear", alsoFits: ["n", "n log n"], curve: null });
});

test.each([
  [1.618, [4, 23, 27, 29, 32, 33, 35]],
  [3, [4, 8, 11, 13, 14, 15, 16]],
])("a large start-up does not lower the base %d of an exponential", (base, sizes) => {
  const cost = (n) => 0.25 + 2.5 * base ** (n - sizes.at(-1));
  const found = fit(sizes, noisy(cost, 1), { startup: true });
  const [{ low, high }] = predict([found], [50]);
  expect([possible(found).includes("2^n"), low < cost(50), high > cost(50)]).toEqual([true, true, true]);
});

test("rough counts do not get a named law that is a clearly different power", () => {
  expect(possible(count(doubling(19), (n) => Math.ceil(Math.cbrt(n))))).toContainEqual(
    expect.stringMatching(/^n\^0\.3/),
  );
});

test("times that jump about have no law and no curve", () => {
  expect(fit(doubling(12), (n) => (log2(n) % 2 ? n : n * n))).toMatchObject({ law: "none", alsoFits: [], curve: null });
});

test("no mix of start-up, warm-up, caches, load and a coarse clock rules the true law out", () => {
  const random = new Random(1);
  const between = (low, high) => low * (high / low) ** random.fraction();
  const laws = { n: (n) => n, "n log n": (n) => n * log2(n), "n^2": (n) => n * n, "n^3": (n) => n ** 3 };
  for (const [law, steps] of Object.entries(laws)) {
    for (let trial = 0; trial < 25; trial++) {
      const sizes = doubling(14).slice(-Math.round(between(5, 10)));
      const [startup, cliffAt, cliff, warmUp] = [between(1, 200), between(1e3, 3e4), between(1, 3), between(1, 50)];
      const milliseconds = (n) => {
        const work = ((1000 * steps(n)) / steps(sizes.at(-1))) * (n > cliffAt ? cliff : 1);
        return Math.round((startup + work + Math.min(5 * work, warmUp)) * between(1, 1.5));
      };
      expect(possible(fit(sizes, milliseconds))).toContain(law);
    }
  }
});

test.each(readSample("busy-machine.json"))("$name, recorded on a busy machine", ({ law, seconds, instructions }) => {
  const refit = (pairs, exact) =>
    fitGrowth(
      pairs.map(([n, value]) => ({ n, value })),
      { exact, startup: true },
    );
  expect(possible(refit(seconds, false))).toContain(law);
  if (instructions || law === "2^n") expect(refit(instructions ?? seconds, Boolean(instructions)).law).toBe(law);
});

test.each([
  ["concat-growth.csv", {}, "unclear", "unclear"],
  ["coarse-clock.csv", {}, "unclear", "unclear"],
  ["set-instructions.csv", { counts: true }, "n log n", "fail"],
])("%s with %j has the law %s, and expecting n is %s", async (file, options, law, verdict) => {
  const { fits, checks } = await checkGrowth(sample(file), { ...options, expect: [{ law: "n" }] });
  expect([fits[0].law, checks[0].verdict]).toEqual([law, verdict]);
  if (law === "unclear") expect(fits[0].alsoFits).toContain("n^2");
});

test("a square that is still a small part of the counts is not taken for n", () => {
  expect(possible(count(doubling(14), (n) => 1000 * n + (n * n) / 1000))).toContain("n^2");
});

test("a step in the cost of each element is not taken for a higher law", () => {
  // Instructions for each key of a Map in Node, whose collector sets in, and for each pair in a loop in Python.
  const perKey = [1891.4, 1889, 1896, 1895.5, 1894.5, 1893.6, 2037.6, 2411.4];
  expect(possible(count(doubling(18).slice(10), (n) => n * perKey[log2(n) - 12]))).toContain("n");
  const perPair = {
    128: 186.6,
    181: 181.9,
    256: 178.5,
    362: 195.6,
    512: 203.5,
    724: 206.9,
    1024: 208.3,
    1448: 208.7,
    2048: 208.8,
  };
  expect(count(Object.keys(perPair).map(Number), (n) => n * n * perPair[n]).law).toBe("n^2");
});

test("a narrow range names nothing, and its prediction is only a range", () => {
  const narrow = fit([1000, 2000, 4000], (n) => n + 0.5);
  expect(narrow.alsoFits).toEqual(expect.arrayContaining(["n", "n log n"]));
  const [{ value, low, high }] = predict([narrow], [1e6]);
  expect([value, low < 1e6, high > 2e6]).toEqual([null, true, true]);
  expect(fit([8], () => 3).alsoFits).toEqual(LAWS);
});

test.each([1, 2])("growth.json of version %d is plotted", async (version) => {
  const files = await growthFiles("times", readSample(`growth-v${version}.json`));
  expect(files["growth.svg"]).toContain("insertion sort (ms): n^2");
  expect(JSON.parse(files["growth.json"]).version).toBe(version);
});

test("the curve predicts a far larger size", () => {
  const cost = (n) => 500 + (n * (n - 1)) / 2;
  expect(valueAt(count(doubling(8), cost).curve, 1e6) / cost(1e6)).toBeCloseTo(1, 6);
  const [{ low, high }] = predict([fit(doubling(12), noisy(cost, 1))], [1e6]);
  expect([low < cost(1e6), high > cost(1e6), high / low < 2]).toEqual([true, true, true]);
});

test.each([NaN, -1, Infinity])("refuses the value %d", (value) => {
  expect(() => fitGrowth([{ n: 1, value }])).toThrow("cannot fit");
});

import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Random } from "../common/random.js";
import { countAdditions, InputError, max3, maxSubSum1, maxSubSum2, maxSubSum3, maxSubSum4 } from "./index.js";

const sums = Object.entries({ maxSubSum1, maxSubSum2, maxSubSum3, maxSubSum4 });
const MAX = Number.MAX_SAFE_INTEGER;

/** The largest rise between two prefix sums, in exact arithmetic. */
function model(values) {
  const prefixes = [0n];
  for (const value of values) prefixes.push(prefixes.at(-1) + BigInt(value));
  const rises = prefixes.flatMap((low, i) => prefixes.slice(i).map((high) => high - low));
  return rises.reduce((a, b) => (a > b ? a : b));
}

const levels = (n) => Math.ceil(Math.log2(n));
const formulas = {
  maxSubSum1: (n) => (n * (n + 1) * (n + 2)) / 6,
  maxSubSum2: (n) => (n * (n + 1)) / 2,
  maxSubSum3: (n) => (n === 0 ? 0 : n * levels(n) - 2 ** levels(n) + 2 * n - 1),
  maxSubSum4: (n) => n,
};

describe.each(sums)("%s", (name, maxSubSum) => {
  test("agrees with prefix sums, and counts what the closed form predicts", () => {
    fc.assert(
      fc.property(fc.array(fc.integer({ min: -50, max: 50 }), { maxLength: 70, size: "max" }), (values) => {
        const result = Number(model(values));
        expect(maxSubSum(values)).toBe(result);
        expect(countAdditions(name, values)).toEqual({ result, additions: formulas[name](values.length) });
      }),
    );
  });

  test("is exact or refuses, on huge integers", () => {
    fc.assert(
      fc.property(fc.array(fc.maxSafeInteger()), (values) => {
        if (model(values) > MAX) expect(() => maxSubSum(values)).toThrow(/too large to be exact/);
        else expect(BigInt(maxSubSum(values))).toBe(model(values));
      }),
      { numRuns: 500 },
    );
  });

  test.each([
    [[], 0],
    [[-3, -1], 0],
    [[0.5, -0.25, 1], 1.25],
    [[MAX, -MAX, MAX], MAX],
    [Int8Array.of(127, 127, -1), 254],
    [Int32Array.of(2 ** 31 - 1, 1), 2 ** 31],
    [Float32Array.of(1.5, -2, 1), 1.5],
    [BigInt64Array.of(4n, -3n, 5n), 6],
  ])("gives %o the sum %d", (values, result) => {
    expect(maxSubSum(values)).toBe(result);
  });

  test.each([[[1, NaN]], [[1, "2"]], [[1, undefined]], [Float64Array.of(Infinity)], ["12"], [null], [new Set([1])]])(
    "refuses %o",
    (values) => expect(() => maxSubSum(values)).toThrow(InputError),
  );
});

test("max3 is the largest of three", () => {
  fc.assert(fc.property(fc.integer(), fc.integer(), fc.integer(), (a, b, c) => max3(a, b, c) === Math.max(a, b, c)));
});

test("countAdditions names an unknown algorithm", () => {
  expect(() => countAdditions("maxSubSum5", [1])).toThrow(/"maxSubSum5" is not one of/);
});

test("maxSubSum4 on a long Int32Array agrees with divide and conquer, at every size of value", () => {
  const shape = [fc.nat(14_000), fc.constantFrom(3, 2 ** 21 - 1, 2 ** 21, 2 ** 22, 2 ** 31), fc.nat(10), fc.nat()];
  fc.assert(
    fc.property(...shape, (length, size, tenthsNegative, seed) => {
      const random = new Random(seed);
      const values = Int32Array.from({ length }, () =>
        random.below(10) < tenthsNegative ? -size : size - random.below(2),
      );
      expect(maxSubSum4(values.subarray(1))).toBe(maxSubSum3(values.subarray(1)));
    }),
    { numRuns: 200 },
  );
  expect(() => maxSubSum4(new Int32Array(2 ** 22 + 1).fill(2 ** 31 - 1))).toThrow(/too large to be exact/);
});

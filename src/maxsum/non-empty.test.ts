import fc from "fast-check";
import { expect, test } from "vitest";
import { maxSubSum1, maxSubSum2, maxSubSum3, maxSubSum4 } from "./index.js";

test.each([maxSubSum1, maxSubSum2, maxSubSum3, maxSubSum4])("%o with nonEmpty gives the best of all runs", (sum) => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: -9, max: 2 }), { minLength: 1 }), (values) => {
      const sums = values.flatMap((_, end) =>
        values.slice(0, end + 1).map((_, start) => values.slice(start, end + 1).reduce((a, b) => a + b)),
      );
      expect(sum(values, { nonEmpty: true })).toBe(Math.max(...sums));
    }),
    { seed: 1 },
  );
  expect(sum(new Int32Array(200).fill(-7), { nonEmpty: true })).toBe(-7);
  expect([[-1], [-2]].map(sum)).toEqual([0, 0]);
  expect(() => sum([], { nonEmpty: true })).toThrow("no non-empty run");
});

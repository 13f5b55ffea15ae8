import { expect, test, vi } from "vitest";
import { z } from "zod";
import { arrayOf } from "./array-schema.js";

test("arrayOf gives the parsed elements", () => {
  expect(arrayOf(z.object({ a: z.int() })).parse([{ a: 1, b: 2 }])).toEqual([{ a: 1 }]);
});

test("arrayOf looks no further than the first bad element, and says where it is", () => {
  const isPositive = vi.fn((number) => number > 0);
  const schema = z.object({ list: arrayOf(z.object({ a: z.number().refine(isPositive, "too small") })) });
  const { error } = schema.safeParse({ list: [{ a: 1 }, { a: 0 }, { a: 0 }] });
  expect(error.issues).toMatchObject([{ path: ["list", 1, "a"], message: "too small" }]);
  expect(isPositive).toHaveBeenCalledTimes(2);
});

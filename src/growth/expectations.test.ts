import { expect, test } from "vitest";
import { checkExpectations, checkGrowth } from "./expectations.js";

const growth = (fit, { failures = [], unit = "seconds" } = {}) => ({
  unit,
  fits: [{ name: "f", ...fit }],
  failures,
});
const linear = { law: "n", alsoFits: [] };

const unclear = (...alsoFits) => ({ law: "unclear", alsoFits });

test.each([
  [growth(linear), "pass", "the data show n"],
  [growth(unclear("n", "n log n")), "unclear", "the data show n or n log n"],
  [growth(unclear("1", "log n", "sqrt n", "n")), "unclear", "the data show 1 to n"],
  [growth({ law: "n^2", alsoFits: [] }), "fail", "the data show n^2"],
  [growth(unclear("n^2", "n^2 log n")), "fail", "the data show n^2 or n^2 log n"],
  [growth({ law: "none", alsoFits: [] }), "unclear", "no law fits the data"],
  [growth(linear, { failures: [{ name: "f" }] }), "fail", "it failed"],
])("expecting n, case %#", (measured, verdict, reason) => {
  expect(checkExpectations(measured, [{ law: "n" }])).toEqual([
    { name: "f", expected: "n", verdict, ok: verdict === "pass", reason },
  ]);
});

test.each([
  ["n^1.59", "operations", "pass"],
  ["n^1.63", "operations", "unclear"],
  ["n^2", "operations", "fail"],
  ["n^2", "seconds", "unclear"],
  ["n^3", "seconds", "fail"],
])("%s in %s, when n^1.585 is expected, is %s", (law, unit, verdict) => {
  expect(checkExpectations(growth({ law, alsoFits: [] }, { unit }), [{ law: "n^1.585" }])).toMatchObject([{ verdict }]);
});

test("a candidate's own expectation comes before the general one", () => {
  expect(checkExpectations(growth(linear), [{ law: "1" }, { name: "f", law: "n" }])).toMatchObject([{ ok: true }]);
});

test("an unknown candidate or law is refused", async () => {
  expect(() => checkExpectations(growth(linear), [{ name: "g", law: "n" }])).toThrow("the candidates are f");
  await expect(checkGrowth("m.js", { expect: [{ law: "fast" }] })).rejects.toThrow("not one of the laws");
});

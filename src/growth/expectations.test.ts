import { expect, test } from "vitest";
import { checkExpectations, checkGrowth } from "./expectations.js";

const growth = (fit, { sizes = [4, 8, 16], failures = [], unit = "seconds" } = {}) => ({
  unit,
  fits: [{ name: "f", ...fit }],
  measurements: sizes.map((n) => ({ name: "f", n })),
  failures,
});
const linear = { law: "n", alsoFits: [] };

test.each([
  [growth(linear), true, "the data show n"],
  [growth({ law: "n log n", alsoFits: ["n"] }), true, "the data show n log n or n"],
  [growth({ law: "n^2", alsoFits: [] }), false, "the data show n^2"],
  [growth({ law: "n", alsoFits: ["1", "log n"] }), false, "give a wider range"],
  [growth({ law: "n log n", alsoFits: ["n"] }, { unit: "operations" }), false, "n log n is likelier"],
  [growth({ law: "n", alsoFits: ["n^2"] }), false, "do not rule out n^2"],
  [growth({ law: "n^1.3", alsoFits: ["n"] }), false, "do not rule out n^1.3"],
  [growth({ law: "none", alsoFits: [] }), false, "no law fits"],
  [growth(linear, { sizes: [4, 8] }), false, "at least 3 sizes"],
  [growth(linear, { failures: [{ name: "f" }] }), false, "it failed"],
])("expecting n, case %#", (measured, ok, reason) => {
  expect(checkExpectations(measured, [{ law: "n" }])).toEqual([
    { name: "f", expected: "n", ok, reason: expect.stringContaining(reason) },
  ]);
});

test("a power may be expected, within what the data can show", () => {
  const passes = (unit) =>
    checkExpectations(growth({ law: "n^1.63", alsoFits: [] }, { unit }), [{ law: "n^1.585" }])[0].ok;
  expect([passes("seconds"), passes("operations")]).toEqual([true, false]);
});

test("a candidate's own expectation comes before the general one", () => {
  expect(checkExpectations(growth(linear), [{ law: "1" }, { name: "f", law: "n" }])).toMatchObject([{ ok: true }]);
});

test("an unknown candidate or law is refused", async () => {
  expect(() => checkExpectations(growth(linear), [{ name: "g", law: "n" }])).toThrow("the candidates are f");
  await expect(checkGrowth("m.js", { expect: [{ law: "fast" }] })).rejects.toThrow("not one of the laws");
});

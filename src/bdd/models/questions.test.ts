import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { root } from "../../../test/support/cli.js";
import { countFormula, findFeatures, readFormula, sampleFormula } from "./index.js";

const read = (path) => readFileSync(join(root, path), "utf8");
const bicycle = read("examples/bicycle.cnf");

test("features names the core and the dead", () => {
  expect(findFeatures(bicycle)).toMatchObject({
    count: 6n,
    alwaysTrue: ["Bicycle", "Brakes"],
    alwaysFalse: ["Trailer"],
  });
});

test("samples reach every solution and follow the seed", () => {
  const samples = (seed) => sampleFormula(bicycle, { count: 100, seed });
  const first = samples(1);
  expect(first).toHaveLength(100);
  expect([...new Set(first.map((names) => names.slice(2).join(" ")))].sort()).toEqual([
    "DiscBrakes",
    "DiscBrakes Lights Dynamo",
    "DiscBrakes Motor Battery",
    "DiscBrakes Motor Battery Lights",
    "RimBrakes",
    "RimBrakes Lights Dynamo",
  ]);
  expect(samples(1)).toEqual(first);
  expect(samples(2)).not.toEqual(first);
});

test("a formula with no solution has no samples or features", () => {
  const text = "p cnf 1 2\n1 0\n-1 0\n";
  expect(sampleFormula(text)).toEqual([]);
  expect(findFeatures(text)).toMatchObject({ count: 0n, alwaysTrue: [], alwaysFalse: [] });
});

test("root picks one of several functions", () => {
  const text = read("test/samples/bdd/two-roots.dddmp");
  expect([1, 2].map((root) => countFormula(readFormula(text, { root })).count)).toEqual([5n, 4n]);
});

test.each([
  ["root-out-of-range", () => readFormula(read("test/samples/bdd/two-roots.dddmp"))],
  ["too-many-samples", () => sampleFormula(bicycle, { count: 1e7 })],
  ["node-limit", () => readFormula(bicycle, { maxNodes: 3 })],
  ["time-limit", () => readFormula(bicycle, { timeout: 0 })],
])("an error has the code %s", (code, action) => {
  expect(action).toThrow(expect.objectContaining({ code }));
});

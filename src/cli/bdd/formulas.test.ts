import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { abax, abaxError, abaxJson, scratchFolder } from "../../../test/support/cli.js";

const bicycle = "examples/bicycle.cnf";

test("eval counts over the names used", () => {
  expect(abaxJson(["bdd", "eval", "a & b | c"])).toEqual({ count: "5", nodes: 3, variables: 3 });
});

test("count gives what the file asks for", () => {
  expect(abaxJson(["bdd", "count", "examples/wet-grass.cnf"])).toMatchObject({
    count: "3",
    projectedCount: "3",
    weightedCount: "0.46666666666666666667",
    weightedFraction: "7/15",
  });
});

test("features names the core and the dead", () => {
  expect(abaxJson(["bdd", "features", bicycle])).toMatchObject({
    count: "6",
    alwaysTrue: ["Bicycle", "Brakes"],
    alwaysFalse: ["Trailer"],
  });
});

test("samples reach every solution and follow the seed", () => {
  const samples = (seed) => abaxJson(["bdd", "sample", bicycle, "--count", "100", "--seed", seed]).samples;
  const first = samples("1");
  expect(first).toHaveLength(100);
  expect([...new Set(first.map((names) => names.slice(2).join(" ")))].sort()).toEqual([
    "DiscBrakes",
    "DiscBrakes Lights Dynamo",
    "DiscBrakes Motor Battery",
    "DiscBrakes Motor Battery Lights",
    "RimBrakes",
    "RimBrakes Lights Dynamo",
  ]);
  expect(samples("1")).toEqual(first);
  expect(samples("2")).not.toEqual(first);
});

test("a formula with no solution has no samples or features", () => {
  const options = { input: "p cnf 1 2\n1 0\n-1 0\n" };
  expect(abaxJson(["bdd", "sample", "-"], options)).toEqual({ samples: [] });
  expect(abaxJson(["bdd", "features", "-"], options)).toMatchObject({ count: "0", alwaysTrue: [], alwaysFalse: [] });
});

test.each([
  [`count ${bicycle}`, "f.dddmp", "6"],
  ["queens 6", "f.BDD", "4"],
  ["tictactoe", "f.bdd", "444"],
  ["warmup", "f.dddmp", "32"],
])("what bdd %s saves as %s counts the same", (line, name, count) => {
  const file = join(scratchFolder(), name);
  abaxJson(["bdd", ...line.split(" "), "--save", file]);
  expect(abaxJson(["bdd", "count", "-"], { input: readFileSync(file) }).count).toBe(count);
  expect(abaxError(["bdd", "count", file, "--save", file])).toMatch(/the file being read/);
});

test("--root picks one of several functions", () => {
  const args = ["bdd", "count", "test/samples/bdd/two-roots.dddmp"];
  expect(abaxError(args)).toMatch(/2 functions; pick one with --root/);
  expect(["1", "2"].map((root) => abaxJson([...args, "--root", root]).count)).toEqual(["5", "4"]);
});

test.each([
  ["f.svg", /<svg/],
  ["f.dot", /^digraph/],
])("--draw %s", (name, start) => {
  const file = join(scratchFolder(), name);
  abaxJson(["bdd", "choose", "2", "4", "--draw", file]);
  expect(readFileSync(file, "utf8")).toMatch(start);
});

test("a diagram too big to read is counted but not drawn", () => {
  const file = join(scratchFolder(), "f.svg");
  expect(abax(["bdd", "queens", "8", "--draw", file])).toEqual({
    status: 2,
    stdout: expect.stringContaining(": 92"),
    stderr: expect.stringContaining("2,451 nodes, too many to read"),
  });
  expect(existsSync(file)).toBe(false);
});

test.each([
  ["count -", /standard input: line 2: literal "4"/],
  ["count missing.cnf", /no such file/],
  [`count ${bicycle} --max-nodes 3`, /raise --max-nodes \(now 3\)/],
  ["queens 12 --timeout 0.05", /--timeout \(now 0.05 seconds\)/],
  ["eval a --draw f.png", /ends in .svg or .dot/],
])("bdd %s is refused", (line, message) => {
  expect(abaxError(["bdd", ...line.split(" ")], { input: "p cnf 3 1\n4 0\n" })).toMatch(message);
});

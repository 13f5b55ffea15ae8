import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { abax, abaxError, abaxJson, root, scratchFolder } from "../../../test/support/cli.js";
import { countFormula, findFeatures, sampleFormula } from "../../bdd/models/index.js";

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

test("features and sample print what the library finds", () => {
  const text = readFileSync(join(root, bicycle), "utf8");
  expect(abaxJson(["bdd", "features", bicycle])).toEqual({ ...findFeatures(text), count: "6" });
  expect(abaxJson(["bdd", "sample", bicycle, "--count", "20", "--seed", "2"])).toEqual({
    samples: sampleFormula(text, { count: 20, seed: 2 }),
  });
});

test.each([
  [`count ${bicycle}`, "f.dddmp", "6"],
  ["queens 6", "f.BDD", "4"],
  ["tictactoe", "f.bdd", "444"],
  ["warmup", "f.dddmp", "32"],
])("what bdd %s saves as %s counts the same", (line, name, count) => {
  const file = join(scratchFolder(), name);
  abaxJson(["bdd", ...line.split(" "), "--save", file]);
  expect(countFormula(readFileSync(file, "utf8")).count).toBe(BigInt(count));
});

test("a saved diagram is read from standard input, and is never saved over itself", () => {
  const file = join(scratchFolder(), "f.bdd");
  writeFileSync(file, "1 2\n0 1\n2 0 0 1\n");
  expect(abaxJson(["bdd", "count", "-"], { input: readFileSync(file) }).count).toBe("2");
  expect(abaxError(["bdd", "count", file, "--save", file])).toMatch(/the file being read/);
});

test("--root picks one of several functions", () => {
  const args = ["bdd", "count", "test/samples/bdd/two-roots.dddmp"];
  expect(abaxError(args)).toMatch(/2 functions; pick one with --root/);
  expect(abaxJson([...args, "--root", "2"]).count).toBe("4");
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

import { existsSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { abax, abaxError, abaxJson, root, scratchFolder } from "../../../test/support/cli.js";
import { hasShared, sharedPath } from "../../../test/support/shared-data.js";
import { countFormula, findFeatures, readFormula, sampleFormula } from "../../bdd/models/index.js";
import { progressLines } from "./build-progress.js";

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
  expect(abaxJson(["bdd", "features", bicycle])).toEqual({
    ...findFeatures(text),
    count: "6",
    names: readFormula(text).names,
  });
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

test("a model saved as .nnf answers a configurator's questions by name", () => {
  const file = join(scratchFolder(), "model.nnf");
  abaxJson(["bdd", "count", "examples/bicycle.uvl", "--save", file]);
  expect(abaxJson(["bdd", "features", file, "--counts", "--with", "Lights"])).toMatchObject({
    count: "3",
    counts: { Motor: "1", Dynamo: "2", Trailer: "0" },
    tree: { name: "Bicycle" },
  });
  expect(abaxJson(["bdd", "sample", file, "--pairwise", "--with", "Dynamo,Brakes", "--without", "Lights"])).toEqual({
    samples: [],
    conflict: { with: ["Dynamo"], without: ["Lights"] },
  });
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
  [`features ${bicycle} --with motor`, /no feature "motor" to choose; did you mean "Motor"/],
  ["count missing.cnf", /no such file/],
  [`count ${bicycle} --max-nodes 3`, /raise --max-nodes \(now 3\)/],
  ["queens 12 --timeout 0.05", /--timeout \(now 0.05 seconds\)/],
  ["eval a --draw f.png", /ends in .svg or .dot/],
])("bdd %s is refused", (line, message) => {
  expect(abaxError(["bdd", ...line.split(" ")], { input: "p cnf 3 1\n4 0\n" })).toMatch(message);
});

test("--with and --without take names, from a model or a saved diagram", () => {
  const saved = join(scratchFolder(), "f.dddmp");
  expect(abaxJson(["bdd", "count", "examples/bicycle.uvl", "--save", saved]).count).toBe("6");
  const choice = ["--with", 'Lights, "Brakes"', "--without", "Motor", "--with", "RimBrakes"];
  expect(abax(["bdd", "count", saved, ...choice]).stdout).toMatch(/^Solutions over 9 variables, with 4 fixed: 1\n/);
  expect(abaxJson(["bdd", "sample", "examples/bicycle.uvl", ...choice]).samples).toEqual([
    ["Bicycle", "Brakes", "RimBrakes", "Lights", "Dynamo"],
  ]);
});

test("a UVL model's imports are found beside it, and features gives the whole tree", () => {
  const folder = scratchFolder();
  const file = join(folder, "car.uvl");
  writeFileSync(file, "imports\n parts.engine as e\nfeatures\n Car\n  optional\n   e.Engine");
  expect(abaxError(["bdd", "features", file])).toContain("line 2: cannot import parts/engine.uvl: there is no such");
  mkdirSync(join(folder, "parts"));
  writeFileSync(join(folder, "parts/engine.uvl"), "features\n Engine");
  const tree = { name: "Car", groups: [{ kind: "optional", features: [{ name: "e.Engine" }] }] };
  expect(abaxJson(["bdd", "features", file])).toMatchObject({ count: "2", tree });
});

test("a file's multiplier is part of its count", () => {
  const file = "test/samples/bdd/multiplier.cnf";
  expect(abaxJson(["bdd", "count", file])).toMatchObject({ count: "3072", projectedCount: "3072", multiplier: "1024" });
});

test("a surplus 0 gets a warning", () => {
  expect(abax(["bdd", "count", "test/samples/bdd/surplus-zero.cnf"])).toMatchObject({
    stdout: expect.stringContaining(": 1\n"),
    stderr: expect.stringMatching(/^warning: .*line 2: .*read as no clause/),
  });
});

test("binary DDDMP is read", () => {
  expect(abaxJson(["bdd", "count", "test/samples/bdd/binary.dddmp"]).count).toBe("1");
});

test.runIf(hasShared("bdd/models"))("a model that was split says that it has no diagram to save", () => {
  const model = join(sharedPath("bdd/models"), "cdl-am31_sim.dimacs");
  expect(abax(["bdd", "count", model, "--max-nodes", "20000", "--save", join(scratchFolder(), "f.bdd")])).toEqual({
    status: 2,
    stdout: expect.stringMatching(/: 26,265,186,.*\n.*split into independent parts/),
    stderr: expect.stringContaining("there is no single diagram to draw or save"),
  });
});

test("long work prints a line every five seconds", () => {
  const print = vi.spyOn(console, "error").mockImplementation(() => {});
  onTestFinished(() => print.mockRestore());
  const moments = [0, 4900, 5100, 9000, 10_200];
  const report = progressLines(() => moments.shift());
  for (const stage of ["ordering", "building", "building", "splitting"]) report({ stage, nodes: 4000 });
  expect(print.mock.calls.flat()).toEqual([
    "After 5 s: looking for a single diagram of up to 4,000 nodes",
    "After 10 s: splitting into independent parts, with 4,000 nodes so far",
  ]);
});

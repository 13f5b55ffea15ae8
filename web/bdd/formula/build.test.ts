import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { expect, it } from "vitest";
import { countFormula, readFormula } from "../../../src/bdd/models/index.js";
import { build } from "./build.js";

const CNF = "c 1 café\np cnf 3 2\n1 2 0\n-1 3 0\n";
const encode = (contents, name = "f.cnf") => ({ name, base64: Buffer.from(contents).toString("base64") });
const open = (contents, chosen?) => build({ files: [encode(contents)], chosen });
const read = (path) => readFileSync(new URL(`../../../${path}`, import.meta.url));
const tree = (body) => `<opsa-mef>${body}</opsa-mef>`;
const gate = (name, kind) =>
  `<define-gate name="${name}"><${kind}><event name="a"/><event name="b"/></${kind}></define-gate>`;
const event = (name) => `<define-basic-event name="${name}"><float value="0.5"/></define-basic-event>`;

it.each([
  ["plain", CNF],
  ["gzip", gzipSync(CNF)],
  ["CRLF", CNF.replaceAll("\n", "\r\n")],
  ["CR", CNF.replaceAll("\n", "\r")],
  ["a byte-order mark", `\uFEFF${CNF}`],
])("reads a file: %s", async (_, text) => {
  expect((await open(text)).facts).toMatchObject({ count: 4n, names: ["café", "x2", "x3"], warnings: [] });
});

it.each([
  ["Latin-1", Buffer.from(CNF, "latin1"), "not UTF-8"],
  ["UTF-16", Buffer.from(`\uFEFF${CNF}`, "utf16le"), "not UTF-8"],
  ["empty", "", "no header"],
  ["huge once decompressed", gzipSync(new Uint8Array(20_000_001)), "limit of 20 MB"],
  ["gzip cut short", gzipSync(CNF).subarray(0, 20), "cut short"],
  ["other XML", "<featureModel/>", "export the model as UVL"],
  ["too many variables", "p cnf 100001 0", "100,001 variables"],
])("refuses a file: %s", (_, contents, cause) => expect(open(contents)).rejects.toThrow(cause));

it("orders an expression's variables by name, numbers by value, or as written", async () => {
  const names = async (byName) => (await build({ expression: "x10 & x9 | a", byName })).facts.names;
  expect([await names(true), await names(false)]).toEqual([
    ["a", "x9", "x10"],
    ["x10", "x9", "a"],
  ]);
});

it("counts a UVL model over its features", async () => {
  const { facts } = await open("features\n R\n  [2]\n   A\n   B\n   C");
  expect(facts).toMatchObject({ names: ["R", "A", "B", "C"], count: 3n });
});

it.each([
  ["examples/adder.bench", 1, 4n],
  ["examples/adder.aag", 0, 4n],
  // The next value of saw10 is saw1 & !key, over four variables.
  ["examples/lock.bench", 2, 4n],
  ["test/samples/bdd/two-roots.dddmp", 1, 4n],
])("knows %s by its content, and counts the chosen function", async (path, chosen, count) => {
  expect((await open(read(path), chosen)).facts).toMatchObject({ count, functions: { chosen } });
});

it("names a circuit's variables after its inputs", async () => {
  const { f, facts } = await open("INPUT(a)\nINPUT(b)\nINPUT(c)\nOUTPUT(y)\nn = NOT(c)\ny = AND(a, n)");
  const variable = (name) => f.manager.variable(facts.names.indexOf(name));
  expect(f.equals(variable("a").and(variable("c").not()))).toBe(true);
});

it.each([
  ["only an output", "aag 1 1 0 1 0\n2\n2\no0 y\n", ["y"]],
  ["only a bad state", "aag 1 1 0 0 0 1\n2\n3\nb0 z\n", ["z"]],
  ["both", "aag 1 1 0 1 0 1\n2\n2\n3\no0 y\nb0 z\n", ["y", "z (bad state)"]],
])("offers each function once, for an AIGER file with %s", async (_, text, names) => {
  expect((await open(text)).facts.functions?.names).toEqual(names);
});

it("reads binary AIGER, binary DDDMP and BuDDy's files", async () => {
  expect((await open("aig 3 2 0 1 1\n6\n\x02\x02")).facts.count).toBe(1n);
  for (const name of ["cudd-binary.dddmp", "and-or.bdd"]) {
    const bytes = read(`test/samples/bdd/${name}`);
    expect((await open(bytes)).facts.count).toBe(countFormula(readFormula(bytes, { root: 1 })).count);
  }
});

it("reads a UVL model with its imports, and says what it needs", async () => {
  const car = (imports) => encode(`imports\n ${imports}\nfeatures\n Car\n  optional\n   e.Engine`, "car.uvl");
  const [main, engine] = [car("parts.engine as e"), encode("features\n Engine", "engine.uvl")];
  expect((await build({ files: [engine, main] })).facts).toMatchObject({ count: 2n, names: ["Car", "e.Engine"] });
  await expect(build({ files: [main] })).rejects.toThrow(/parts\/engine.uvl: choose or drop the model together/);
  await expect(build({ files: [car("other as e"), engine] })).rejects.toThrow("give one model");
  await expect(build({ files: [car("engine as e\n old.engine"), engine] })).rejects.toThrow("cannot tell folders");
});

it("reads a compiled model with its companion", async () => {
  const files = ["bicycle-v1.nnf.json", "bicycle-v1.nnf"].map((name) => encode(read(`test/samples/bdd/${name}`), name));
  const original = readFormula(read("examples/bicycle.uvl"));
  const { count } = countFormula(original);
  expect((await build({ files })).facts).toMatchObject({ count, names: original.names, warnings: [] });
});

it("reads a fault tree from several files, and says what is missing from one", async () => {
  const gates = tree(`<define-fault-tree name="t">${gate("both", "and")}${gate("either", "or")}</define-fault-tree>`);
  const alone = (await open(gates)).facts;
  expect(alone).toMatchObject({ count: 1n, figures: [{ title: "Minimal cut sets", value: 1n }] });
  expect(alone.warnings).toEqual([expect.stringContaining("choose another"), expect.stringContaining("both files")]);
  const files = [encode(gates), encode(tree(`<model-data>${event("a")}${event("b")}</model-data>`))];
  const { facts } = await build({ files, chosen: 1 });
  expect(facts).toMatchObject({ count: 3n, figures: [{ value: "0.75" }, { value: 2n }], warnings: [] });
  await expect(build({ files: [encode(CNF), encode(CNF)] })).rejects.toThrow("give one file");
});

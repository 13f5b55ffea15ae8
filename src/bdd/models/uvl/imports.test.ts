import { expect, test } from "vitest";
import { range } from "../../puzzles/helpers.js";
import { countFormula, findFeatures, readFormula } from "../index.js";

const read = (text, files, options = {}) => readFormula(text, { readImport: (path) => files[path], ...options });
const count = (text, files) => countFormula(read(text, files)).count;
const lines = (indentation, items) => items.map((item) => `${indentation}${item}\n`).join("");
const model = (imports, root, children = [], constraints = []) =>
  `imports\n${lines(" ", imports)}features\n ${root}\n${children.length > 0 ? "  optional\n" : ""}${lines("   ", children)}` +
  `constraints\n${lines(" ", constraints)}`;

const PARTS = {
  "parts/wheel.uvl": model(["tyre as t"], "Wheel {price 3}", ["t.Tyre", "Light"], ["Light => t.Studs"]),
  "parts/tyre.uvl": Buffer.from(model([], "Tyre", ["Studs {price 2}"])),
};

test("a model with nested imports equals the same model in one file", () => {
  const constraints = ["front.t.Studs => parts.wheel.Light", "sum(price) - front.t.Studs.price < 8"];
  const main = model(
    ["parts.wheel as front", "parts.wheel"],
    "Bike",
    ["front.Wheel", "parts.wheel.Wheel"],
    constraints,
  );
  const wheel = (w) =>
    `${w}.Wheel {price 3}\n    optional\n     ${w}.t.Tyre\n      optional\n       ${w}.t.Studs {price 2}\n     ${w}.Light`;
  const wheels = ["front", "parts.wheel"];
  const whole = model([], "Bike", wheels.map(wheel), [
    ...constraints,
    ...wheels.map((w) => `${w}.Light => ${w}.t.Studs`),
  ]);
  expect(findFeatures(read(main, PARTS))).toEqual(findFeatures(whole));
  expect(read(main, PARTS).tree).toEqual(readFormula(whole).tree);
  expect(count(main, PARTS)).toBe(11n);
});

test("an import's constraints hold even where its root is not selected", () => {
  const formula = read(model(["a"], "R", ["a.A"]), { "a.uvl": model([], "A", ["B", "C"], ["B | C"]) });
  expect(findFeatures(formula)).toMatchObject({ count: 3n, alwaysTrue: ["R", "a.A"] });
});

test("an import that is not in the tree adds nothing, and gets a warning", () => {
  const warnings = [];
  const formula = read(model(["parts.wheel as w"], "R"), PARTS, { onWarning: (text) => warnings.push(text) });
  expect(countFormula(formula)).toMatchObject({ count: 1n, variables: 1 });
  expect(warnings).toEqual(['line 2: this import adds nothing, since "w.Wheel" is not in the tree']);
});

test("the root can be imported, and a sum in an imported file is over that file", () => {
  const files = { "a.uvl": model(["b"], "b.B"), "b.uvl": model([], "B", ["C {p 1}", "D {p 1}"], ["sum(p) < 2"]) };
  expect(count(model(["a"], "R", ["a.b.B"]), files)).toBe(4n);
});

const A = { "a.uvl": model([], "A", ["B {p 1}"]) };
const doubling = Object.fromEntries(
  range(30).map((i) => [
    `f${i}.uvl`,
    i === 29 ? model([], "R") : model([`f${i + 1} as a`, `f${i + 1} as b`], "R", ["a.R", "b.R"]),
  ]),
);

test.each([
  ["a missing file", model(["x.y"], "R"), A, /^line 2: cannot import x\/y.uvl: there is no such file/],
  [
    "a circle",
    model(["a"], "R", ["a.A"]),
    { "a.uvl": model(["b"], "A", ["b.B"]), "b.uvl": model(["a"], "B") },
    /^line 2 of b.uvl: .*circle: a.uvl imports b.uvl imports a.uvl/,
  ],
  ["a path out of the folder", model(['"..".a'], "R"), A, /^line 2: an import is names with dots/],
  ["a path with slashes", model(['"/a"'], "R"), A, /^line 2: an import is names with dots/],
  ["one alias for two files", model(["a", "b as a"], "R"), A, /^line 3: .*already an import named "a"/],
  ["an unknown alias", model(["a as x"], "R", ["a.A"]), A, /^line 6: there is no import named "a"/],
  ["a feature below the root", model(["a"], "R", ["a.B"]), A, /^line 6: .*write "a.A"/],
  ["one import in two places", model(["a"], "R", ["a.A", "a.A"]), A, /^line 7: .*another alias/],
  ["a constraint on an unused import", model(["a"], "R", [], ["a.B"]), A, /no feature "a.B" in the tree/],
  ["imports below the tree", "features\n R\nimports\n a", A, /^line 4: imports go above/],
  ["a mistake in an import", model(["a"], "R", ["a.A"]), { "a.uvl": model([], "A", [], ["R"]) }, /^line 5 of a.uvl: /],
  ["an empty import", model(["a"], "R"), { "a.uvl": "" }, /no feature in a.uvl/],
  ["bytes that are not text", model(["a"], "R"), { "a.uvl": Uint8Array.of(255) }, /cannot import a.uvl: .*UTF-8/],
  ["a promise", model(["a"], "R"), { "a.uvl": Promise.resolve("") }, /must return text, bytes or undefined/],
  [
    "a sum that may or may not reach outside its file",
    model(["a"], "R {p 1}", ["a.A"]),
    { "a.uvl": model([], "A {p 1}", [], ["sum(p) < 2"]) },
    /disagree on whether "R" counts/,
  ],
  ["files that multiply", model(["f0"], "R", ["f0.R"]), doubling, /limit of 10,000 imports/],
  ["folders without end", model(["a.a"], "R"), new Proxy({}, { get: () => model(["a.a"], "R") }), /limit of 500/],
])("refuses %s", (_, text, files, message) => expect(() => read(text, files)).toThrow(message));

test("without readImport, the error names it", () => {
  expect(() => readFormula(model(["a"], "R"))).toThrow(/cannot import a.uvl: .*readImport/);
  expect(() => readFormula(model(["a"], "R"))).toThrow(expect.objectContaining({ code: "missing-import" }));
  expect(() => readFormula(model(["a"], "R"), { readImport: A })).toThrow(/readImport is a function/);
});

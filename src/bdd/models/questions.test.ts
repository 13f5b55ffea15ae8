import fc from "fast-check";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { root } from "../../../test/support/cli.js";
import { hasShared, sharedPath } from "../../../test/support/shared-data.js";
import { range } from "../puzzles/helpers.js";
import { countFormula, findConflict, findFeatures, readFormula, sampleFormula } from "./index.js";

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
  ["unknown-feature", () => countFormula(bicycle, { without: ["Bell"] })],
  ["unknown-format", () => readFormula(Buffer.from("aig 200 199 0 1 1\n400\n\x82\x01\x02", "latin1"))],
  ["unknown-format", () => readFormula("<?xml?>\n<featureModel/>")],
  ["not-utf-8", () => readFormula(Buffer.from(bicycle + "c é", "latin1"))],
  ["node-limit", () => readFormula(bicycle, { maxNodes: 3 })],
  ["time-limit", () => readFormula(bicycle, { timeout: 0 })],
])("an error has the code %s", (code, action) => {
  expect(action).toThrow(expect.objectContaining({ code }));
});

test("a choice narrows every question, and leaves the formula as it was", () => {
  const formula = readFormula(bicycle);
  const choice = { with: ["Lights"], without: ["Motor"] };
  const liveNodes = formula.f.manager.liveNodes();
  expect(findFeatures(formula, choice)).toMatchObject({
    count: 2n,
    alwaysTrue: ["Bicycle", "Brakes", "Lights", "Dynamo"],
    alwaysFalse: ["Motor", "Battery", "Trailer"],
  });
  expect(sampleFormula(formula, { ...choice, count: 9 }).every((names) => names.includes("Dynamo"))).toBe(true);
  expect(countFormula(formula, { with: ["Motor"], without: ["Motor"] }).count).toBe(0n);
  expect(countFormula(formula).count).toBe(6n);
  expect(formula.f.manager.liveNodes()).toBe(liveNodes);
});

const NAMES = range(7).map((v) => `x${v + 1}`);
const literals = fc.constantFrom(...range(7).flatMap((v) => [v + 1, -v - 1]));
const formulas = fc.array(fc.array(literals, { minLength: 2, maxLength: 3 }), { maxLength: 14 });
const dimacs = (clauses) => `p cnf 7 ${clauses.length}\n${clauses.map((clause) => `${clause.join(" ")} 0`).join("\n")}`;
const solutionsOf = (clauses) =>
  range(128)
    .map((bits) => NAMES.filter((_, v) => (bits >> v) & 1))
    .filter((names) => clauses.every((clause) => clause.some((l) => names.includes(`x${Math.abs(l)}`) === l > 0)));

test("each feature's count, and a pairwise sample, agree with enumeration", () => {
  const pairsIn = (samples) =>
    new Set(
      samples.flatMap((on) => NAMES.flatMap((a) => NAMES.map((b) => `${a}${on.includes(a)}${b}${on.includes(b)}`))),
    );
  fc.assert(
    fc.property(formulas, (clauses) => {
      const solutions = solutionsOf(clauses);
      expect(findFeatures(dimacs(clauses), { counts: true }).counts).toEqual(
        Object.fromEntries(NAMES.map((name) => [name, BigInt(solutions.filter((on) => on.includes(name)).length)])),
      );
      const samples = sampleFormula(dimacs(clauses), { pairwise: true });
      expect(solutions).toEqual(expect.arrayContaining(samples));
      expect(pairsIn(samples)).toEqual(pairsIn(solutions));
    }),
  );
});

test("a diagram's samples are those of its own method", () => {
  fc.assert(
    fc.property(formulas, (clauses) => {
      const formula = readFormula(dimacs(clauses));
      fc.pre(!formula.f.isFalse);
      const own = formula.f.samples(5);
      const expected = range(4).map(() => own.next().value);
      expect(sampleFormula(formula, { count: 4, seed: 5 })).toEqual(
        expected.map((on) => NAMES.filter((_, v) => on[v])),
      );
    }),
  );
});

test("a pairwise sample has the time limit of its formula", () => {
  const formula = { ...readFormula(bicycle), timeout: 0 };
  expect(() => sampleFormula(formula, { pairwise: true })).toThrow(expect.objectContaining({ code: "time-limit" }));
});

test("a pairwise sample of 100 free variables is small and complete", () => {
  const samples = sampleFormula("p cnf 100 0", { pairwise: true }).map((names) => new Set(names));
  // The least possible is 10 (Kleitman and Spencer).
  expect(samples.length).toBeLessThan(20);
  const valuesOf = (a, b) => new Set(samples.map((on) => `${on.has(`x${a + 1}`)} ${on.has(`x${b + 1}`)}`)).size;
  expect(new Set(range(100).flatMap((a) => range(a).map((b) => valuesOf(a, b))))).toEqual(new Set([4]));
});

test("a conflict has no solution, but has one without any one of its choices, wherever they were made", () => {
  const choiceOf = (chosen) => ({
    with: chosen.filter((l) => l > 0).map((l) => `x${l}`),
    without: chosen.filter((l) => l < 0).map((l) => `x${-l}`),
  });
  const choices = fc.array(literals, { maxLength: 4 });
  fc.assert(
    fc.property(formulas, choices, choices, (clauses, atReading, later) => {
      const canHold = (chosen) => solutionsOf([...clauses, ...chosen.map((l) => [l])]).length > 0;
      const conflict = findConflict(readFormula(dimacs(clauses), choiceOf(atReading)), choiceOf(later));
      expect(conflict === null).toBe(canHold([...atReading, ...later]));
      if (!conflict) return;
      const found = [...conflict.with.map((name) => +name.slice(1)), ...conflict.without.map((name) => -name.slice(1))];
      expect([...atReading, ...later]).toEqual(expect.arrayContaining(found));
      expect(canHold(found)).toBe(false);
      for (const left of found) expect(canHold(found.filter((l) => l !== left))).toBe(true);
    }),
    { numRuns: 200 },
  );
});

test("a weight above 1 needs no opposite where a clause fixes its literal", () => {
  expect(countFormula("p cnf 1 1\nc p weight 1 3 0\n1 0").weightedCount).toEqual({ numerator: 3n, denominator: 1n });
});

test("one clause of 100,000 variables has no core or dead feature", () => {
  const text = `p cnf 100000 1\n${range(100_000)
    .map((v) => v + 1)
    .join(" ")} 0`;
  expect(findFeatures(text)).toMatchObject({ count: 2n ** 100_000n - 1n, alwaysTrue: [], alwaysFalse: [] });
});

test.each([
  ["1024 0", 3072n],
  ["2**10", 3072n],
  [`1${"0".repeat(2000)}`, 3n * 10n ** 2000n],
])("a multiplier applies to the counts: %#", (multiplier, count) => {
  const text = `p cnf 2 1\nc p show 1 2 0\n1 2 0\nc MUST MULTIPLY BY ${multiplier}`;
  expect(countFormula(text)).toMatchObject({ count, projectedCount: count });
  expect(findFeatures(text).count).toBe(count);
});

test("with weights, a multiplier is a weight", () => {
  const text = "p cnf 1 1\n1 0\nc MUST MULTIPLY BY 2/3 0\n";
  expect(() => countFormula(text)).toThrow(/line 3: a multiplier is one whole number/);
  expect(countFormula(`${text}c p weight 1 0.25 0`)).toMatchObject({
    count: 1n,
    weightedCount: { numerator: 1n, denominator: 6n },
  });
});

test("a formula whose diagram does not fit is split, and says that it has no diagram", () => {
  // Each pair of the first ten variables has a variable of its own, and the three are never all equal.
  const pairs = range(10).flatMap((a) => range(a).map((b) => [a + 1, b + 1]));
  const clauses = pairs.flatMap(([a, b], i) => [`${a} ${b} ${11 + i} 0`, `-${a} -${b} -${11 + i} 0`]);
  const text = `p cnf ${10 + pairs.length} ${clauses.length}\n${clauses.join("\n")}`;
  const stages = new Set();
  const formula = readFormula(text, { maxNodes: 1500, onProgress: ({ stage }) => stages.add(stage) });
  // With k of the ten true, the variable of each of the k(10 − k) unequal pairs is free.
  const trueAmongTen = range(1024).map((bits) => bits.toString(2).replaceAll("0", "").length);
  const count = trueAmongTen.reduce((sum, k) => sum + 2n ** BigInt(k * (10 - k)), 0n);
  expect(findFeatures(formula)).toMatchObject({ count, split: true, alwaysTrue: [], alwaysFalse: [] });
  expect(findFeatures(formula, { with: ["x1", "x2"] }).alwaysFalse).toEqual(["x11"]);
  expect(sampleFormula(formula, { seed: 3 })).toEqual(
    sampleFormula(readFormula(text, { maxNodes: 1500 }), { seed: 3 }),
  );
  expect(stages).toContain("building");
  const weighted = readFormula(`c p show 1 2 11 0\nc p weight 1 0.25 0\n${text}`, { maxNodes: 1500 });
  expect(countFormula(weighted)).toMatchObject({
    count,
    split: true,
    projectedCount: 6n,
    weightedCount: { numerator: 3n, denominator: 1n },
  });
  expect(() => formula.f).toThrow(expect.objectContaining({ code: "node-limit" }));
});

test("a choice is answered after the time for reading the model has passed", () => {
  const model = readFormula(read("examples/bicycle.uvl"), { timeout: 60 });
  model.f.manager.setTimeout(0);
  const choice = { with: ["Motor"] };
  expect(countFormula(model, choice).count).toBe(2n);
  expect(findFeatures(model, choice).alwaysTrue).toContain("Battery");
  expect(sampleFormula(model, choice)[0]).toContain("Battery");
  expect(() => model.f.and(model.f)).toThrow("time limit");
});

const hasModels = hasShared("bdd/models");
const isSlow = process.env.ABAX_SLOW_TESTS === "1";

describe.runIf(hasShared("bdd/hard"))("hard feature models", () => {
  test.each(["coreboot.dimacs", "freebsd-8.dimacs"])("%s", (file) => {
    const bytesOf = (name) => readFileSync(join(sharedPath("bdd/hard"), name));
    expect(String(countFormula(bytesOf(file)).count)).toBe(JSON.parse(String(bytesOf("expected.json")))[file].count);
  });
});

describe.runIf(hasModels)("published feature models", () => {
  const bytesOf = (file) => readFileSync(join(sharedPath("bdd/models"), file));
  const expected = hasModels ? JSON.parse(String(bytesOf("expected.json"))) : {};
  const files = Object.keys(expected).filter((file) => isSlow || !/automotive|ecos/.test(file));

  test.each(files)("%s", (file) => {
    const formula = readFormula(bytesOf(file));
    const { count, alwaysTrue, alwaysFalse } = findFeatures(formula);
    expect(String(count)).toBe(expected[file].count);
    expect(countFormula(formula, { with: alwaysTrue, without: alwaysFalse }).count).toBe(count);
    const [sample] = sampleFormula(formula);
    expect(countFormula(formula, { with: sample }).count).toBeGreaterThan(0n);
  });

  test.runIf(isSlow)("Automotive01 has a single diagram too, which agrees with its parts", () => {
    const formula = readFormula(bytesOf("automotive01.uvl"));
    const { count, alwaysTrue, alwaysFalse } = findFeatures(formula);
    expect(findFeatures({ f: formula.f })).toMatchObject({ count, alwaysTrue, alwaysFalse });
    expect(formula.f.nodeCount()).toBeLessThan(200_000);
  });
});

test("a projection can be counted after the time for reading has passed", () => {
  const clauses = Array.from({ length: 2999 }, (_, i) => `${i + 1} ${i + 2} 0`).join("\n");
  const formula = readFormula(`p cnf 3000 2999\nc p show 1 500 0\n${clauses}`, { timeout: 60 });
  formula.f.manager.setTimeout(0);
  for (let i = 1; i < 30; i++) expect(countFormula(formula, { with: [`x${99 * i}`] }).projectedCount).toBe(4n);
});

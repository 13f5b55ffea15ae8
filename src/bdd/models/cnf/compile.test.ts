import fc from "fast-check";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { hasShared, sharedPath } from "../../../../test/support/shared-data.js";
import { compileCnf, countCnf, parseDimacs } from "../../index.js";
import { LimitError } from "../../index.js";
import { range } from "../../puzzles/helpers.js";

function counts(text, limits?) {
  const cnf = parseDimacs(text);
  return countCnf(compileCnf(cnf, limits), cnf);
}

function dimacs(variables, clauses, comments = []) {
  const lines = clauses.map((clause) => [...clause, 0].join(" "));
  return [`p cnf ${variables} ${clauses.length}`, ...comments, ...lines].join("\n");
}

test("plain, projected and weighted counts agree with enumeration", () => {
  const variables = [1, 2, 3, 4, 5, 6];
  const literal = fc.constantFrom(...variables.flatMap((v) => [v, -v]));
  const formula = fc.array(fc.array(literal, { minLength: 1, maxLength: 4 }), { maxLength: 12 });
  const tenths = fc.array(fc.nat(30), { minLength: 12, maxLength: 12 });
  fc.assert(
    fc.property(formula, fc.subarray(variables), tenths, (clauses, shown, weights) => {
      const weightOf = (l) => weights[l > 0 ? l + 5 : -l - 1];
      const solutions = range(64)
        .map((bits) => variables.map((v) => ((bits >> (v - 1)) & 1 ? v : -v)))
        .filter((values) => clauses.every((clause) => clause.some((l) => values.includes(l))));
      const cut = solutions.map((values) => shown.map((v) => values[v - 1]));
      const projected = [...new Map(cut.map((values) => [String(values), values])).values()];
      const total = projected.reduce((sum, values) => sum + values.reduce((p, l) => p * weightOf(l), 1), 0);

      const lines = variables.flatMap((v) => [v, -v]).map((l) => `c p weight ${l} ${weightOf(l) / 10} 0`);
      const { weightedCount, ...plain } = counts(dimacs(6, clauses, [`c p show ${shown.join(" ")} 0`, ...lines]));
      expect(plain).toEqual({ count: BigInt(solutions.length), projectedCount: BigInt(projected.length) });
      expect(weightedCount.numerator * 10n ** BigInt(shown.length)).toBe(BigInt(total) * weightedCount.denominator);
    }),
    { numRuns: 200 },
  );
});

test.each([
  ["one side implies the other", ["c p weight 1 0.4 0"], 7n, 5n],
  ["from either side, as a fraction", ["c p weight -1 3/5"], 7n, 5n],
  ["a weighted file with no weights", ["c t wmc"], 3n, 1n],
  ["weights outside the projection", ["c ind 1 0", "c p weight 1 0.4 0", "c p weight 2 0.1 0"], 1n, 1n],
])("weights: %s", (_, comments, numerator, denominator) => {
  expect(counts(dimacs(2, [[1, 2]], comments)).weightedCount).toEqual({ numerator, denominator });
});

test("a tiny weighted count does not underflow", () => {
  const units = range(500).map((v) => [v + 1]);
  const weights = units.map(([v]) => `c p weight ${v} 0.001 0`);
  expect(counts(dimacs(500, units, weights)).weightedCount).toEqual({ numerator: 1n, denominator: 10n ** 1500n });
});

test("an empty clause has no solution", () => expect(counts("p cnf 2 2\n0\n1 0").count).toBe(0n));

test("finds an order where the file's own needs 2^200 nodes", () => {
  const pairs = range(200).flatMap((v) => [
    [v + 1, -(v + 201)],
    [-(v + 1), v + 201],
  ]);
  expect(counts(dimacs(400, pairs), { maxNodes: 5000 }).count).toBe(2n ** 200n);
});

test("a chain of 100,000 implications", () => {
  const chain = range(99_999).map((v) => [-(v + 1), v + 2]);
  expect(counts(dimacs(100_000, chain)).count).toBe(100_001n);
});

test.each([{ maxNodes: 100_000 }, { timeout: 0.2 }])("an impossible formula stops at %j", (limits) => {
  const literal = fc.noBias(fc.integer({ min: -300, max: 299 })).map((l) => (l < 0 ? l : l + 1));
  const clauses = fc.sample(fc.tuple(literal, literal, literal), 900);
  expect(() => counts(dimacs(300, clauses), limits)).toThrow(LimitError);
});

const corpus = sharedPath("cnf");
const hasCorpus = hasShared("cnf");

describe.runIf(hasCorpus)("published files", () => {
  const expected = hasCorpus ? JSON.parse(readFileSync(join(corpus, "expected.json"), "utf8")) : {};
  test.each(Object.keys(expected))("%s", (file) => {
    const { count, projectedCount } = counts(readFileSync(join(corpus, file), "utf8"));
    expect([String(count), projectedCount?.toString()]).toEqual([expected[file].count, expected[file].projectedCount]);
  });
});

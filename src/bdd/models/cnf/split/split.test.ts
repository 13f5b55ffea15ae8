import fc from "fast-check";
import { expect, test } from "vitest";
import { range } from "../../../puzzles/helpers.js";
import { Manager } from "../../../runtime/manager.js";
import { conjoinBalanced } from "../conjoin.js";
import { minCutOrder } from "../min-cut/order.js";
import { Problem } from "../problem.js";
import { allClauses } from "../simplify.js";
import { SplitFormula } from "./split-formula.js";
import { Splitter } from "./splitter.js";

const COUNT = 9;
const variables = range(COUNT).map((variable) => variable + 1);
const literal = fc.constantFrom(...variables.flatMap((v) => [v, -v]));
const clause = fc.oneof(
  { weight: 1, arbitrary: fc.tuple(literal) },
  { weight: 20, arbitrary: fc.array(literal, { minLength: 2, maxLength: 4 }) },
);
const equivalence = fc.tuple(literal, literal).map(([a, b]) => [
  [a, -b],
  [-a, b],
]);
const formula = fc
  .tuple(fc.array(clause, { maxLength: 25, size: "max" }), fc.array(equivalence, { maxLength: 3 }))
  .map(([clauses, pairs]) => [...clauses, ...pairs.flat()]);

const assignments = range(2 ** COUNT).map((bits) => variables.map((v) => Boolean((bits >> (v - 1)) & 1)));
const solutionsOf = (clauses) =>
  assignments.filter((values) => clauses.every((c) => c.some((l) => values[Math.abs(l) - 1] === l > 0)));
const simplify = (clauses, count = COUNT) => new Problem({ names: range(count).map(String), clauses }).probed;

function split(clauses, count = COUNT) {
  const simplified = simplify(clauses, count);
  const splitter = new Splitter(simplified, count, Infinity);
  while (!splitter.isDone) splitter.advance(10);
  return new SplitFormula(splitter.parts, range(count).map(String), simplified.equivalences);
}

test("the parts agree with enumeration, under any partial choice", () => {
  fc.assert(
    fc.property(formula, fc.array(literal, { maxLength: 3 }), (clauses, choice) => {
      const solutions = solutionsOf([...clauses, ...choice.map((unit) => [unit])]);
      const parts = split(clauses).given(choice);
      expect(parts.count()).toBe(BigInt(solutions.length));
      expect(parts.isFalse).toBe(solutions.length === 0);
      expect(parts.possibleValues()).toEqual({
        canBeTrue: range(COUNT).map((v) => solutions.some((values) => values[v])),
        canBeFalse: range(COUNT).map((v) => solutions.some((values) => !values[v])),
      });
      if (solutions.length > 0) expect(solutions.map(String)).toContain(String(parts.samples(1).next().value));
    }),
    { numRuns: 500 },
  );
});

test("samples are uniform", () => {
  const EACH = 100;
  fc.assert(
    fc.property(formula, (clauses) => {
      const solutions = solutionsOf(clauses);
      fc.pre(solutions.length > 1 && solutions.length <= 60);
      const seen = new Map(solutions.map((values) => [String(values), 0]));
      const samples = split(clauses).samples(7);
      for (let i = 0; i < EACH * solutions.length; i++) {
        const key = String(samples.next().value);
        seen.set(key, seen.get(key) + 1);
      }
      // Six standard deviations.
      for (const times of seen.values()) expect(Math.abs(times - EACH)).toBeLessThan(6 * Math.sqrt(EACH));
    }),
    { numRuns: 15 },
  );
});

test("splitting goes thousands of variables deep", () => {
  const count = 2500;
  expect(split([range(count).map((v) => v + 1)], count).count()).toBe(2n ** BigInt(count) - 1n);
});

test("the simplified clauses, joined in the minimum-cut order, have the same solutions", () => {
  fc.assert(
    fc.property(formula, (clauses) => {
      const simplified = simplify(clauses);
      const manager = new Manager({ variables: COUNT });
      manager.setOrder(minCutOrder(simplified, COUNT, () => {}));
      const f = conjoinBalanced(manager, allClauses(simplified), () => {});
      expect(assignments.filter((values) => f.evaluate(values))).toEqual(solutionsOf(clauses));
    }),
    { numRuns: 100 },
  );
});

test("the minimum cut finds the chain in shuffled clauses", () => {
  const count = 601;
  const at = (place) => ((place * 233) % count) + 1;
  const clauses = range(count - 2).map((place) => [at(place), at(place + 1), at(place + 2)]);
  const manager = new Manager({ variables: count, maxNodes: 100_000 });
  manager.setOrder(
    minCutOrder(
      simplify(
        clauses.toSorted(([a], [b]) => a - b),
        count,
      ),
      count,
      () => {},
    ),
  );
  expect(conjoinBalanced(manager, clauses, () => {}).nodeCount()).toBeLessThan(5 * count);
});

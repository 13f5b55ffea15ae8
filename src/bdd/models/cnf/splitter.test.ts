import fc from "fast-check";
import { expect, test } from "vitest";
import { Random } from "../../../common/random.js";
import { range } from "../../puzzles/helpers.js";
import { Manager } from "../../runtime/manager.js";
import { count, trueCounts } from "../dnnf/count.js";
import { narrow, project } from "../dnnf/graph.js";
import { possibleLiterals } from "../dnnf/possible.js";
import { uniformSolutions } from "../dnnf/samples.js";
import { compileGraph } from "./compile.js";
import { conjoin } from "./conjoin.js";
import { Effort } from "./effort.js";
import { simplify } from "./simplify.js";
import { Splitter } from "./splitter.js";
import { subsume } from "./subsume.js";
import { TreeDecomposition } from "./tree-decomposition.js";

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
const split = (clauses, variableCount = COUNT, projection?) =>
  compileGraph({ names: range(variableCount).map(String), clauses, projection }, {});

/** Simplifying settles most small formulas, and would leave the splitter nothing to learn. */
function splitAsGiven(clauses, variableCount, projection?) {
  const tree = new TreeDecomposition(clauses, variableCount, () => {});
  const representatives = Int32Array.from(range(variableCount), (variable) => variable + 1);
  return new Splitter({ clauses, representatives, tree }, projection, new Effort({})).finish();
}

test.each([split, splitAsGiven])("%# the graph agrees with enumeration, under any projection and choice", (build) => {
  fc.assert(
    fc.property(formula, fc.array(literal, { maxLength: 3 }), fc.subarray(range(COUNT)), (clauses, choice, shown) => {
      const solutions = solutionsOf([...clauses, ...choice.map((unit) => [unit])]);
      const graph = narrow(build(clauses, COUNT, shown), choice);
      const withValue = (v, value) => solutions.filter((values) => values[v] === value).length;
      expect(count(graph)).toBe(BigInt(solutions.length));
      expect(count(project(graph, shown))).toBe(
        BigInt(new Set(solutions.map((s) => shown.map((v) => s[v]).join())).size),
      );
      expect(trueCounts(graph)).toEqual(range(COUNT).map((v) => BigInt(withValue(v, true))));
      expect([...possibleLiterals(graph)].map(Boolean)).toEqual(
        range(COUNT).flatMap((v) => [withValue(v, true) > 0, withValue(v, false) > 0]),
      );
    }),
    { numRuns: 300 },
  );
});

test("loosely joined blocks, which often have no solution under a decision, are counted as a diagram counts them", () => {
  const [BLOCKS, SIZE, SHARED] = [3, 14, 5];
  const total = SHARED + BLOCKS * SIZE;
  let solvable = 0;
  for (let seed = 0; seed < 150; seed++) {
    const random = new Random(seed);
    const signed = (variable) => random.pick([1, -1]) * (variable + 1);
    const clauses = range(BLOCKS).flatMap((block) =>
      range(62).map((i) => [
        ...range(3).map(() => signed(SHARED + block * SIZE + random.below(SIZE))),
        ...(i % 2 ? [signed(random.below(SHARED))] : []),
      ]),
    );
    const shown = range(total).filter(() => random.below(3) > 0);
    const f = conjoin(new Manager({ variables: total }), clauses, () => {});
    const projected = f.exists(range(total).filter((v) => !shown.includes(v))).count(shown);
    for (const build of [split, splitAsGiven]) {
      expect(count(build(clauses, total))).toBe(f.count());
      expect(count(project(build(clauses, total, shown), shown))).toBe(projected);
    }
    if (!f.isFalse) solvable++;
  }
  expect(solvable).toBeGreaterThan(75);
});

test("counts the 724 placements of ten queens, which takes many conflicts and turns", () => {
  const squares = range(100).map((square) => [Math.floor(square / 10), square % 10]);
  const attack = ([a, b], [c, d]) => a === c || b === d || Math.abs(a - c) === Math.abs(b - d);
  const clauses = [
    ...range(10).map((row) => range(10).map((column) => 10 * row + column + 1)),
    ...squares.flatMap((one, i) => range(i).flatMap((k) => (attack(one, squares[k]) ? [[-i - 1, -k - 1]] : []))),
  ];
  expect(count(split(clauses, 100))).toBe(724n);
});

test("samples are uniform", () => {
  const EACH = 100;
  fc.assert(
    fc.property(formula, (clauses) => {
      const solutions = solutionsOf(clauses);
      fc.pre(solutions.length > 1 && solutions.length <= 60);
      const seen = new Map(solutions.map((values) => [String(values), 0]));
      const samples = uniformSolutions(split(clauses), 7);
      for (let i = 0; i < EACH * solutions.length; i++) {
        const literals = samples.next().value;
        const key = String(range(COUNT).map((v) => literals.includes(2 * v)));
        seen.set(key, seen.get(key) + 1);
      }
      // Six standard deviations.
      for (const times of seen.values()) expect(Math.abs(times - EACH)).toBeLessThan(6 * Math.sqrt(EACH));
    }),
    { numRuns: 15 },
  );
});

test("splitting goes thousands of variables deep", () => {
  const total = 2500;
  expect(count(split([range(total).map((v) => v + 1)], total))).toBe(2n ** BigInt(total) - 1n);
});

test("simplifying finds every fixed and every equal variable", () => {
  fc.assert(
    fc.property(formula, (clauses) => {
      const solutions = solutionsOf(clauses);
      fc.pre(solutions.length > 0);
      const columns = range(COUNT).map((v) => solutions.map((values) => values[v] === solutions[0][v]).join());
      const simplified = simplify(clauses, COUNT, () => {});
      const units = simplified.clauses.filter(({ length }) => length === 1).map(([unit]) => Math.abs(unit) - 1);
      const isFixed = (v) => !columns[v].includes("false");
      expect(units.toSorted()).toEqual(range(COUNT).filter(isFixed));
      expect([...simplified.representatives].map((kept) => Math.abs(kept) - 1)).toEqual(
        range(COUNT).map((v) => (isFixed(v) ? v : columns.indexOf(columns[v]))),
      );
    }),
    { numRuns: 200 },
  );
});

test("subsumption joins the 256 clauses that distributing one literal over eight variables gives", () => {
  const clauses = range(256).map((bits) => [...range(8).map((v) => ((bits >> v) & 1 ? v + 1 : -v - 1)), 9, 10]);
  expect(subsume(clauses, 10)).toEqual([[9, 10]]);
});

test("the tree decomposition finds a good order for a shuffled binary tree", () => {
  const size = 1023;
  const places = new Random(1).shuffled(range(size).map((v) => v + 1));
  const clauses = places.slice(1).map((v, i) => [-v, -places[i >> 1]]);
  let [off, on] = [1n, 1n];
  for (let depth = 1; depth < 10; depth++) [off, on] = [(off + on) ** 2n, off ** 2n];
  const manager = new Manager({ variables: size, maxNodes: 100_000 });
  manager.setOrder(new TreeDecomposition(clauses, size, () => {}).diagramOrder());
  expect(conjoin(manager, clauses, () => {}).count()).toBe(off + on);
});

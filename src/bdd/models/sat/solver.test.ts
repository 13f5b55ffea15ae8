import { expect, test } from "vitest";
import { Random } from "../../../common/random.js";
import { range } from "../../puzzles/helpers.js";
import { SatSolver } from "./solver.js";

const holds = (clauses, isTrue) => clauses.every((clause) => clause.some((l) => isTrue(Math.abs(l) - 1) === l > 0));

function solverOf(count, clauses, poll?) {
  const solver = new SatSolver(count, clauses, poll);
  solver.setScope(range(count));
  return solver;
}

function pigeonholes(holes) {
  const pigeons = range(holes + 1).map((pigeon) => range(holes).map((hole) => pigeon * holes + hole + 1));
  const apart = pigeons.flatMap((a, i) => pigeons.slice(0, i).flatMap((b) => a.map((v, hole) => [-v, -b[hole]])));
  return [holes * (holes + 1), [...pigeons, ...apart]] as const;
}

test("one solver answers question after question as enumeration does, and vivifying keeps the solutions", () => {
  const COUNT = 10;
  const answers = new Set();
  for (let seed = 0; seed < 100; seed++) {
    const random = new Random(seed);
    const literals = (length) => range(length).map(() => random.pick([1, -1]) * (1 + random.below(COUNT)));
    const clauses = range(20 + random.below(25)).map(() => literals(random.pick([2, 3, 3, 3, 4, 5])));
    const solutionsOf = (all) => range(2 ** COUNT).filter((bits) => holds(all, (v) => Boolean((bits >> v) & 1)));
    const solver = solverOf(COUNT, clauses);
    solver.vivify(1e9);
    expect(solutionsOf(solver.clauses())).toEqual(solutionsOf(clauses));
    for (let question = 0; question < 6; question++) {
      const assumptions = literals(random.below(4));
      const all = [...clauses, ...assumptions.map((unit) => [unit])];
      const answer = solver.solve(assumptions);
      answers.add(answer);
      expect(answer).toBe(solutionsOf(all).length > 0 ? "satisfiable" : "unsatisfiable");
      if (answer === "satisfiable") expect(holds(all, (v) => solver.solution()[v] > 0)).toBe(true);
      clauses.push(literals(3));
      solver.addClause(clauses.at(-1));
    }
  }
  expect(answers.size).toBe(2);
});

test("finds a planted solution after many conflicts", () => {
  const random = new Random(1);
  const planted = range(300).map(() => random.below(2) === 1);
  const clauses = range(1700)
    .map(() => range(3).map(() => random.pick([1, -1]) * (1 + random.below(300))))
    .filter((clause) => holds([clause], (v) => planted[v]) && holds([clause], (v) => !planted[v]));
  const solver = solverOf(300, clauses);
  expect(solver.solve([])).toBe("satisfiable");
  expect(holds(clauses, (v) => solver.solution()[v] > 0)).toBe(true);
});

test("nine pigeons do not fit in eight holes, which many short budgets prove together", () => {
  const solver = solverOf(...pigeonholes(8));
  let budgets = 1;
  for (; solver.solve([], 1_000_000) === "unknown";) budgets++;
  expect(budgets).toBeGreaterThan(1);
  expect(solver.clauses()).toEqual([[]]);
});

test("polling can stop a hopeless search", () => {
  const stop = () => {
    throw new Error("stopped");
  };
  expect(() => solverOf(...pigeonholes(20), stop).solve([])).toThrow("stopped");
});

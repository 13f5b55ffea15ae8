/** Rewrites a formula into a smaller one with exactly the same solutions. */
import { CandidateClasses } from "../sat/candidate-classes.js";
import { SatSolver } from "../sat/solver.js";
import { type Clauses, literalOf, variableOf, withoutTautologies } from "./literals.js";
import { subsume } from "./subsume.js";
import { TreeDecomposition } from "./tree-decomposition.js";

export interface Simplified {
  /** A fixed literal is a clause of its own, and its variable is in no other. */
  clauses: number[][];
  /** For each variable, a literal that equals it in every solution. If that is not its own, it is in no clause. */
  representatives: Int32Array;
  tree: TreeDecomposition;
}

const EQUIVALENCE_STEPS = 60_000_000;
const STEPS_PER_QUESTION = 2_000_000;
const VIVIFYING_STEPS = 80_000_000;

export function simplify(given: Clauses, variableCount: number, poll: () => void): Simplified {
  const solver = new SatSolver(variableCount, given, poll);
  const representatives = mergeEqualLiterals(solver, constrainedVariables(given, variableCount), variableCount);
  const replace = (literal: number): number => Math.sign(literal) * representatives[variableOf(literal)];
  const merged = withoutTautologies(solver.clauses().map((clause) => clause.map(replace)));
  const shortestFirst = subsume(merged, variableCount).sort((a, b) => a.length - b.length);
  const vivifier = new SatSolver(variableCount, shortestFirst, poll);
  vivifier.vivify(VIVIFYING_STEPS);
  const clauses = vivifier.clauses();
  return { clauses, representatives, tree: new TreeDecomposition(clauses, variableCount, poll) };
}

/** For each variable that stands for others, those others. */
export function replacedVariables({ representatives }: Simplified): Map<number, number[]> {
  const replaced = new Map<number, number[]>();
  representatives.forEach((representative, variable) => {
    const kept = variableOf(representative);
    if (kept === variable) return;
    const others = replaced.get(kept) ?? [];
    others.push(variable);
    replaced.set(kept, others);
  });
  return replaced;
}

/** The variables of the clauses that have more than one literal, in ascending order. */
function constrainedVariables(clauses: Clauses, variableCount: number): number[] {
  const isConstrained = new Uint8Array(variableCount);
  for (const clause of clauses) {
    if (clause.length > 1) for (const literal of clause) isConstrained[variableOf(literal)] = 1;
  }
  return [...isConstrained.keys()].filter((variable) => isConstrained[variable]);
}

/** Gives the solver the literals that hold in every solution (the backbone), and returns the representatives. */
function mergeEqualLiterals(solver: SatSolver, variables: readonly number[], variableCount: number): Int32Array {
  const representatives = Int32Array.from({ length: variableCount }, (_, variable) => literalOf(variable, true));
  solver.setScope(variables);
  if (solver.solve([], EQUIVALENCE_STEPS) !== "satisfiable") return representatives;
  // A signal is a variable's number from 1, with the sign that it has in the first solution. Signal 0 is true.
  const signs = solver.solution().slice();
  const literalOfSignal = (signal: number): number => signs[signal - 1] * signal;
  const signals = variables.map((variable) => variable + 1);
  const classes = new CandidateClasses(signals);
  const prove = (...clause: number[]): boolean => {
    if (solver.steps > EQUIVALENCE_STEPS) return false;
    const negation = clause.map((literal) => -literal);
    const answer = solver.solve(negation, STEPS_PER_QUESTION);
    if (answer === "unsatisfiable") solver.addClause(clause);
    if (answer === "satisfiable") {
      const solution = solver.solution();
      classes.divide((signal) => (signal === 0 ? 1 : solution[signal - 1] * signs[signal - 1]));
      solver.randomizePhases();
    }
    return answer === "unsatisfiable";
  };
  for (const signal of signals) {
    const own = literalOfSignal(signal);
    const equal = classes.findEqual(signal, (other) =>
      other === 0 ? prove(own) : prove(own, -literalOfSignal(other)) && prove(-own, literalOfSignal(other)),
    );
    if (equal) representatives[signal - 1] = Math.sign(own) * literalOfSignal(equal);
  }
  return representatives;
}

/**
 * These variables, and others whose values they fix in every solution. By Padoa's method, a variable is fixed if two
 * solutions that agree on the given variables cannot differ in it.
 */
export function withDefinedVariables(
  shown: readonly number[],
  { clauses, representatives }: Simplified,
  poll: () => void,
): Set<number> {
  const count = representatives.length;
  const defined = new Set(shown.map((variable) => variableOf(representatives[variable])));
  const twin = (literal: number): number =>
    defined.has(variableOf(literal)) ? literal : literal + Math.sign(literal) * count;
  const variables = constrainedVariables(clauses, count);
  let open = variables.filter((variable) => !defined.has(variable));
  if (open.length === 0) return defined;
  const solver = new SatSolver(2 * count, [...clauses, ...clauses.map((clause) => clause.map(twin))], poll);
  solver.setScope([...variables, ...open.map((variable) => variable + count)]);
  // A proof is short once the variables that it rests on are known to be equal, so the short ones are found first.
  for (let steps = 1000; open.length > 0 && solver.steps < EQUIVALENCE_STEPS; steps *= 4) {
    const differing = new Set<number>();
    for (const variable of open) {
      if (differing.has(variable) || solver.steps > EQUIVALENCE_STEPS) continue;
      const [own, other] = [variable + 1, variable + count + 1];
      const answer = solver.solve([own, -other], steps);
      if (answer === "unsatisfiable") {
        defined.add(variable);
        solver.addClause([own, -other]);
        solver.addClause([-own, other]);
      } else if (answer === "satisfiable") {
        const solution = solver.solution();
        for (const candidate of open) if (solution[candidate] !== solution[candidate + count]) differing.add(candidate);
        solver.randomizePhases();
      }
    }
    open = open.filter((variable) => !defined.has(variable) && !differing.has(variable));
  }
  return defined;
}

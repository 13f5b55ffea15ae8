/** From clauses to a diagram, or to independent parts where no small diagram is found. */
import { InputError } from "../../../common/errors.js";
import { checkInteger, checkOptions } from "../../../common/arguments.js";
import type { Bdd } from "../../runtime/bdd.js";
import type { Limits } from "../../runtime/manager.js";
import { type BuildOptions, Effort } from "./effort.js";
import type { Clauses } from "./literals.js";
import { type Clausal, Problem } from "./problem.js";
import { OrderRace } from "./race.js";
import { SplitFormula } from "./split/split-formula.js";
import { Splitter } from "./split/splitter.js";

/** `findDiagram` goes on with the race, under the same limits again. */
export type Compiled = { f: Bdd } | { split: SplitFormula; findDiagram: () => Bdd };

const FIRST_SPLITTING_STEPS = 40_000_000;
const SPLITTING_GROWTH = 4;
const STEPS_PER_REPORT = 1_000_000;

/** Builds the formula in a new manager, which is `f.manager`. */
export function compileCnf(cnf: Clausal, limits: Limits = {}): Bdd {
  checkCnf(cnf);
  checkOptions(limits, ["maxNodes", "timeout"], "{ maxNodes: 1e6, timeout: 10 }");
  return compileDiagram(cnf, limits);
}

export function compileDiagram(cnf: Clausal, options: BuildOptions): Bdd {
  const effort = new Effort(options);
  return new OrderRace(new Problem(cnf)).finish(effort);
}

/**
 * Each way is far faster on some formulas, so the race and the splitting take turns. Turns are measured in nodes and
 * steps, so the same way wins on every machine, and a seed gives the same samples.
 */
export function compileOrSplit(cnf: Clausal, options: BuildOptions): Compiled {
  const effort = new Effort(options);
  const problem = new Problem(cnf);
  const race = new OrderRace(problem);
  if (problem.isTooLargeForGraphs) return { f: race.finish(effort) };
  let f = race.takeTurn(effort);
  let splitter = f ? undefined : new Splitter(problem.probed, problem.variableCount, effort.maxNodes);
  for (let steps = FIRST_SPLITTING_STEPS; !f && splitter; steps *= SPLITTING_GROWTH) {
    const end = race.failure ? Infinity : splitter.steps + steps;
    while (!splitter.isDone && splitter.steps < end && !splitter.isFull) {
      effort.report("splitting", splitter.parts.length);
      splitter.advance(STEPS_PER_REPORT);
    }
    if (splitter.isDone) {
      const split = new SplitFormula(splitter.parts, cnf.names, problem.probed.equivalences);
      return { split, findDiagram: () => race.finish(new Effort(options)) };
    }
    if (splitter.isFull) splitter = undefined;
    else f = race.takeTurn(effort);
  }
  return { f: f ?? race.finish(effort) };
}

function checkCnf(cnf: Clausal): void {
  if (![cnf?.names, cnf?.clauses].every(Array.isArray) || !cnf.clauses.every(Array.isArray)) {
    throw new InputError('Give the result of parseDimacs, or such as { names: ["a", "b"], clauses: [[1, -2]] }.');
  }
  checkLiterals(cnf.clauses, cnf.names.length + (cnf.helpers ?? 0));
}

function checkLiterals(clauses: Clauses, count: number): void {
  for (const clause of clauses) {
    if (clause.includes(0)) throw new InputError("literals are numbered from 1, and a clause has no closing 0");
    for (const literal of clause) checkInteger("a literal", literal, -count, count);
  }
}

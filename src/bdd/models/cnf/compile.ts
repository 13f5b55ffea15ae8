/** From clauses to a diagram, or to independent parts where no small diagram is found. */
import { InputError } from "../../../common/errors.js";
import { checkInteger, checkOptions } from "../../../common/arguments.js";
import type { Bdd } from "../../runtime/bdd.js";
import type { Limits } from "../../runtime/manager.js";
import type { Graph } from "../dnnf/graph.js";
import { type Clausal, variableCountOf } from "./cnf.js";
import { type BuildOptions, Effort } from "./effort.js";
import type { Clauses } from "./literals.js";
import { OrderRace } from "./race.js";
import { type Simplified, simplify } from "./simplify.js";
import { Splitter } from "./splitter.js";

const FIRST_SPLITTING_STEPS = 50_000_000;
const SPLITTING_GROWTH = 8;

/** Builds the formula in a new manager, which is `f.manager`. */
export function compileCnf(cnf: Clausal, limits: Limits = {}): Bdd {
  checkCnf(cnf);
  checkOptions(limits, ["maxNodes", "timeout"], "{ maxNodes: 1e6, timeout: 10 }");
  return compileDiagram(cnf, limits);
}

export function compileDiagram(cnf: Clausal, options: BuildOptions): Bdd {
  const effort = new Effort(options);
  return new OrderRace(cnf, simplifiedOnDemand(cnf, effort), effort).finish();
}

export function compileGraph(cnf: Clausal, options: BuildOptions): Graph {
  const effort = new Effort(options);
  return new Splitter(simplifiedOnDemand(cnf, effort)(), cnf.projection, effort).finish();
}

/**
 * Each way is far faster on some formulas, so the race and the splitting take turns. Turns are measured in nodes and
 * steps, so the same way wins on every machine, and a seed gives the same samples.
 */
export function compileEither(cnf: Clausal, options: BuildOptions): Bdd | Graph {
  const effort = new Effort(options);
  const simplified = simplifiedOnDemand(cnf, effort);
  const race = new OrderRace(cnf, simplified, effort);
  return race.takeTurn() ?? alternate(race, new Splitter(simplified(), cnf.projection, effort)) ?? race.finish();
}

/** Easy formulas never need it. */
function simplifiedOnDemand(cnf: Clausal, effort: Effort): () => Simplified {
  let simplified: Simplified | undefined;
  return () => (simplified ??= simplify(cnf.clauses, variableCountOf(cnf), () => effort.report("ordering")));
}

/** Returns undefined when the splitter is full, so that its memory is free for the rest of the race. */
function alternate(race: OrderRace, splitter: Splitter): Bdd | Graph | undefined {
  for (let steps = FIRST_SPLITTING_STEPS; !race.failure; steps *= SPLITTING_GROWTH) {
    const result = splitter.advance(steps) ?? (splitter.isFull ? undefined : race.takeTurn());
    if (result || splitter.isFull) return result;
  }
  return splitter.finish();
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

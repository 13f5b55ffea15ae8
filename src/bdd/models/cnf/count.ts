/** The counts that a CNF file asks for. */
import { InputError } from "../../../common/errors.js";
import { Bdd } from "../../runtime/bdd.js";
import { describeValue, isPlainObject } from "../../../common/arguments.js";
import { count, weightedCount } from "../dnnf/count.js";
import { type Solutions, solutionsOfDiagram } from "../solutions.js";
import type { Cnf } from "./cnf.js";
import { type Fraction, lowestTerms } from "./fraction.js";

export interface CnfCounts {
  /** Over all variables, whatever else the file asks. */
  count: bigint;
  projectedCount?: bigint;
  /** Of the projection, if there is one. */
  weightedCount?: Fraction;
}

export type CountRequest = Pick<Cnf, "projection" | "weights" | "multiplier">;

/** `f` is the file's formula, from `compileCnf`. */
export function countCnf(f: Bdd, cnf: CountRequest): CnfCounts {
  Bdd.check(f);
  if (!isPlainObject(cnf)) throw new InputError(`give the result of parseDimacs too, not ${describeValue(cnf)}`);
  return countSolutions(solutionsOfDiagram(f, []), cnf);
}

export function countSolutions(solutions: Solutions, request: CountRequest): CnfCounts {
  const { projection, weights, multiplier: { numerator, denominator } = { numerator: 1n, denominator: 1n } } = request;
  const shown = projection ? solutions.projectedOnto(projection) : solutions.graph;
  const counts: CnfCounts = { count: count(solutions.graph) * countFactor(request) };
  if (projection) counts.projectedCount = count(shown) * countFactor(request);
  if (weights) {
    const isShown = new Set(projection ?? weights.keys());
    const total = weightedCount(shown, new Map([...weights].filter(([variable]) => isShown.has(variable))));
    counts.weightedCount = lowestTerms(total.numerator * numerator, [total.denominator, denominator]);
  }
  return counts;
}

/** In a file with weights, the multiplier is a weight, and leaves the plain counts alone. */
export function countFactor({ weights, multiplier }: CountRequest): bigint {
  return multiplier && !weights ? multiplier.numerator : 1n;
}

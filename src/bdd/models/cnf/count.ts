import { InputError } from "../../../common/errors.js";
import { Bdd } from "../../runtime/bdd.js";
import { describeValue, isPlainObject } from "../../../common/arguments.js";
import type { Cnf } from "./cnf.js";
import { type Fraction, gcd, lowestTerms } from "./fraction.js";

export interface CnfCounts {
  /** Over all variables, whatever else the file asks. */
  count: bigint;
  projectedCount?: bigint;
  /** Of the projection, if there is one. */
  weightedCount?: Fraction;
}

/** The counts that a file asks for. `f` is its formula, from `compileCnf`. */
export function countCnf(f: Bdd, cnf: Pick<Cnf, "projection" | "weights" | "multiplier">): CnfCounts {
  Bdd.check(f);
  if (!isPlainObject(cnf)) throw new InputError(`give the result of parseDimacs too, not ${describeValue(cnf)}`);
  const { projection, weights, multiplier } = cnf;
  const counts = f.manager.scope(() => {
    const shown = projection ? project(f, projection) : f;
    return {
      count: f.count(),
      ...(projection && { projectedCount: shown.count(projection) }),
      ...(weights && { weightedCount: weigh(shown, weights, projection ?? f.manager.order) }),
    };
  });
  return multiplied(counts, multiplier);
}

export function multiplied(counts: CnfCounts, multiplier: Fraction | undefined): CnfCounts {
  if (!multiplier) return counts;
  const { count, projectedCount, weightedCount } = counts;
  const { numerator, denominator } = multiplier;
  if (weightedCount) {
    const product = lowestTerms(weightedCount.numerator * numerator, [weightedCount.denominator, denominator]);
    return { ...counts, weightedCount: product };
  }
  return {
    count: count * numerator,
    ...(projectedCount !== undefined && { projectedCount: projectedCount * numerator }),
  };
}

export function project(f: Bdd, projection: readonly number[]): Bdd {
  const shown = new Set(projection);
  return f.exists(f.support().filter((variable) => !shown.has(variable)));
}

/** Each variable's two weights are put over one denominator, which leaves a count in whole numbers. */
function weigh(f: Bdd, weights: NonNullable<Cnf["weights"]>, variables: number[]): Fraction {
  const numerators = new Map<number, [bigint, bigint]>();
  const denominators: bigint[] = [];
  for (const variable of variables) {
    const pair = weights.get(variable);
    if (!pair) continue;
    const [low, high] = pair;
    const common = (low.denominator / gcd(low.denominator, high.denominator)) * high.denominator;
    const scaled = ({ numerator, denominator }: Fraction): bigint => numerator * (common / denominator);
    numerators.set(variable, [scaled(low), scaled(high)]);
    denominators.push(common);
  }
  return lowestTerms(numerators.size > 0 ? f.weightedCount(numerators, variables) : f.count(variables), denominators);
}

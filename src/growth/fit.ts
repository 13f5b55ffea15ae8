/** Which growth law do the data show? docs/growth-fitting.md explains the two fitters. */
import { InputError } from "../common/errors.js";
import { fitCounts, scatterOfCounts } from "./fit/counts.js";
import { type FittedLaw, groupBySize, type Point, type Size, upperSlope } from "./fit/sizes.js";
import { mean } from "./fit/statistics.js";
import { DRIFT, fitTimes, NOISE_FLOOR, summariseTimes } from "./fit/times.js";
import { type Curve, type Law, powerOf } from "./laws.js";

export type { Point };

export interface Fit {
  /** The law that fits best, or `none`. */
  law: Law;
  /** The other laws that the data cannot rule out, likeliest first. */
  alsoFits: Law[];
  /** k in n^k over the larger half of the sizes, with a 95% interval. Null with under three sizes, or for 2^n and n!. */
  exponent: { value: number; low: number; high: number } | null;
  /** The best law as it was fitted. Null for `none`. */
  curve: Curve | null;
}

export interface FitOptions {
  /** The values are counts, which no machine has disturbed. Values that follow a formula exactly are always taken so. */
  exact?: boolean;
}

/** Several points may share an n. Values of 0 are left out, unless all are 0. */
export function fitGrowth(points: readonly Point[], { exact = false }: FitOptions = {}): Fit {
  if (points.length === 0) throw new InputError("give at least one point to fit");
  const groups = groupBySize(points);
  if (groups.length === 0) return { law: "1", alsoFits: [], exponent: null, curve: { n: 1, terms: [] } };
  const counted = groups.map(([n, values]) => ({ n, log: Math.log(mean(values)) }));
  const asCounts = fitCounts(counted);
  if (asCounts && (exact || asCounts.isFormula)) return describe(asCounts.laws, counted, 0);
  if (exact) {
    // These counts cannot test a formula. They are judged as times are, and a fitted power is named beside the law.
    const variance = Math.max(NOISE_FLOOR, scatterOfCounts(counted)) ** 2;
    const rough = counted.map((size) => ({ ...size, variance }));
    return describe(fitTimes(rough, { exact }), counted, 0);
  }
  const timed = groups.map(([n, values]) => summariseTimes(n, values));
  return describe(fitTimes(timed), timed, DRIFT);
}

function describe(fitting: FittedLaw[], sizes: Size[], drift: number): Fit {
  const { law, curve } = fitting.at(0) ?? { law: "none" as const, curve: null };
  const alsoFits = fitting.slice(1).map((other) => other.law);
  if (sizes.length < 3 || powerOf(law) === Infinity) return { law, alsoFits, exponent: null, curve };
  const { slope, margin, range } = upperSlope(sizes, Math.log);
  const halfWidth = Math.hypot(margin, (1.96 * drift) / Math.sqrt(range));
  return { law, alsoFits, exponent: { value: slope, low: slope - halfWidth, high: slope + halfWidth }, curve };
}

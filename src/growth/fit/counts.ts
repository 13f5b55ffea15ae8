/** Fits operation counts: a law, one slower-growing term and a constant, with no allowance for the machine. */
import { LAWS, logOfShape, type Shape, shapeOf, SHAPES } from "../laws.js";
import { type FittedLaw, type Size, upperSlope } from "./sizes.js";
import { leastSquares, minimise } from "./statistics.js";

/** With fewer sizes, three terms would fit anything. */
export const MIN_COUNT_SIZES = 6;
/** The smallest sizes have too many further terms, so only the largest are fitted: two thirds, or this many. */
const USUAL_SIZES = 8;
/** The law's own term must be this share of the largest count. Otherwise the other term would be doing its work. */
const LAW_SHARE = { least: 0.5, most: 2 };
/** Relative errors below this come from terms that are too small to matter. */
const NEGLIGIBLE = 3e-4;
/** Below this, the counts follow a formula. */
const EXACT = 1e-6;
/** Counts that scatter more than this around every curve have no law. */
const MAX_SCATTER = 0.5;
/** A law is ruled out when its errors are this many times the counts' own scatter, or the best law's errors. */
const RULED_OUT = 3;
/** A fitted power this near to a named one is that law with further terms, unless it fits exactly. */
const SAME_POWER = 0.05;

interface CountFit extends FittedLaw {
  deviation: number;
}

function fitTerms(sizes: readonly Size[], law: FittedLaw["law"], shapes: Shape[]): CountFit {
  const top = sizes[sizes.length - 1];
  const columns = shapes.map((shape) =>
    sizes.map(({ n, log }) => Math.exp(logOfShape(shape, n) - logOfShape(shape, top.n) + top.log - log)),
  );
  const ones = sizes.map(() => 1);
  const { factors, deviation } = leastSquares(columns, ones);
  const terms = shapes.map((shape, i) => ({ ...shape, value: factors[i] * Math.exp(top.log) }));
  const leads = factors[0] >= LAW_SHARE.least && factors[0] <= LAW_SHARE.most;
  return {
    law,
    curve: { n: top.n, terms },
    deviation: leads && deviation >= 0 ? deviation : Infinity,
  };
}

const leastDeviation = (fits: CountFit[]): CountFit => fits.reduce((a, b) => (b.deviation < a.deviation ? b : a));

/** Tries each of `lower` as the second term. */
function fitShape(sizes: readonly Size[], law: FittedLaw["law"], shape: Shape, lower: Shape[]): CountFit {
  if (law === "1") return fitTerms(sizes, law, [shape]);
  const termSets = [[shape], [shape, SHAPES["1"]], ...lower.map((second) => [shape, second, SHAPES["1"]])];
  return leastDeviation(termSets.map((shapes) => fitTerms(sizes, law, shapes)));
}

function fitNamedLaws(sizes: readonly Size[]): CountFit[] {
  const shapes = LAWS.map((law) => SHAPES[law]);
  const polynomial = LAWS.slice(0, -1).map((law, i) => fitShape(sizes, law, shapes[i], shapes.slice(1, i)));
  const exponential = (rate: number): CountFit => fitShape(sizes, "2^n", shapeOf(0, 0, Math.exp(rate)), []);
  const { slope } = upperSlope(sizes, (n) => n);
  // A base near 1 would fit any short, nearly straight curve.
  if (slope * (sizes[sizes.length - 1].n - sizes[0].n) < 2) return polynomial;
  return [...polynomial, exponential(minimise((rate) => exponential(rate).deviation, slope / 2, slope * 1.5, 10))];
}

function fitPower(sizes: readonly Size[]): CountFit | undefined {
  const { slope } = upperSlope(sizes, Math.log);
  // A divide-and-conquer recurrence leaves a whole power of n as its second term.
  const lowerThan = (power: number): Shape[] => [1, 2, 3].filter((k) => k < power - 0.15).map((k) => shapeOf(k));
  const fitAt = (power: number): CountFit =>
    fitShape(sizes, `n^${Number(power.toFixed(3))}`, shapeOf(power), lowerThan(power));
  const power = minimise((each) => fitAt(each).deviation, slope - 0.3, slope + 0.3, 10);
  const fit = fitAt(power);
  const distance = Math.min(...LAWS.map((law) => Math.abs(SHAPES[law].power - power)));
  return power > 0 && distance > (fit.deviation < EXACT ? 0.001 : SAME_POWER) ? fit : undefined;
}

/** The relative errors that no smooth curve explains, such as those of random inputs and of rounding. */
function scatterOf(sizes: readonly Size[]): number {
  const top = sizes[sizes.length - 1].n;
  const degree = Math.max(2, Math.min(4, sizes.length - 6));
  const powersOfLog = Array.from({ length: degree + 1 }, (_, power) => sizes.map(({ n }) => Math.log(n / top) ** power));
  const logs = sizes.map(({ log }) => log);
  // The size itself is a column too, for an exponential.
  return leastSquares([...powersOfLog, sizes.map(({ n }) => n / top)], logs).deviation;
}

/** The laws that fit, likeliest first, and whether the first one is the counts' very formula. */
export function fitCounts(allSizes: readonly Size[]): { laws: FittedLaw[]; isFormula: boolean } {
  const sizes = allSizes.slice(-Math.max(USUAL_SIZES, Math.ceil((2 * allSizes.length) / 3)));
  const allowed = Math.min(MAX_SCATTER, Math.max(NEGLIGIBLE, RULED_OUT * scatterOf(sizes)));
  const isPlausible = ({ deviation }: CountFit): boolean => deviation <= allowed;
  const named = fitNamedLaws(sizes).filter(isPlausible);
  named.sort((a, b) => a.deviation - b.deviation);
  const power = fitPower(sizes);
  // A free exponent always fits a little better, which is no reason to name it.
  const bestNamed = Math.max(EXACT, named[0]?.deviation ?? Infinity);
  const ranked = power && isPlausible(power) && power.deviation < bestNamed / 1.5 ? [power, ...named] : named;
  const least = ranked[0]?.deviation ?? Infinity;
  const laws = ranked.filter(({ deviation }) => deviation <= RULED_OUT * Math.max(least, EXACT));
  return { laws, isFormula: least < EXACT };
}

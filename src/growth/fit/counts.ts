/** Fits operation counts: a law, one slower-growing term and a constant, with no allowance for the machine. */
import { logOfShape, POLYNOMIAL_LAWS, type Shape, shapeOf, SHAPES } from "../laws.js";
import { type FittedLaw, type Size, upperSlope } from "./sizes.js";
import { leastSquares, minimise } from "./statistics.js";

/** With fewer sizes, three terms would fit anything. */
const MIN_COUNT_SIZES = 6;
/** The smallest sizes have too many further terms, so only the largest are fitted: two thirds, or this many. */
const USUAL_SIZES = 8;
/** The law's own term must be this share of the largest count. Otherwise the other term would be doing its work. */
const LAW_SHARE = { least: 0.5, most: 2 };
/** Relative errors below this come from terms that are too small to matter. */
const NEGLIGIBLE = 3e-4;
/** Below this, the counts follow a formula. */
const EXACT = 1e-6;
/** Counts that scatter more than this are too rough for further terms to be fitted. */
const MAX_SCATTER = 0.02;
/** A law does not fit if its errors are over this many times the counts' own scatter. */
const MAX_ERROR_RATIO = 3;
/** A law is ruled out when −2 log likelihood is this far above the best. */
const RULED_OUT = 8;
/** A fitted power this near to a named one is that law with further terms, unless it fits exactly. */
const SAME_POWER = 0.015;
/** Shapes that have no name here, such as n log² n. The power 0.4 of log n stands for log log n. If one of them fits best, no law does. */
const UNNAMED = [0, 1, 2, 3].flatMap((power) => [-1, 0.4, 2, 3].map((logs) => shapeOf(power, logs)));

interface CountFit extends FittedLaw {
  deviation: number;
}

function largerSizes(sizes: readonly Size[]): Size[] {
  return sizes.slice(-Math.max(USUAL_SIZES, Math.ceil((2 * sizes.length) / 3)));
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

const byDeviation = (a: CountFit, b: CountFit): number => a.deviation - b.deviation || 0;
const leastDeviation = (fits: CountFit[]): CountFit => fits.toSorted(byDeviation)[0];

function namedShapesBelow(shape: Shape): Shape[] {
  const isBelow = ({ power, logs }: Shape): boolean =>
    power === shape.power ? logs < shape.logs : power < shape.power;
  return POLYNOMIAL_LAWS.slice(1)
    .map((law) => SHAPES[law])
    .filter(isBelow);
}

/** Tries each of `lower` as the second term. */
function fitShape(sizes: readonly Size[], law: FittedLaw["law"], shape: Shape, lower: Shape[]): CountFit {
  if (law === "1") return fitTerms(sizes, law, [shape]);
  const termSets = [[shape], [shape, SHAPES["1"]], ...lower.map((second) => [shape, second, SHAPES["1"]])];
  // Nested loops give a whole polynomial.
  const polynomial = [shape, ...lower.filter(({ power, logs }) => Number.isInteger(power) && logs === 0), SHAPES["1"]];
  if (polynomial.length <= sizes.length - 3) termSets.push(polynomial);
  return leastDeviation(termSets.map((shapes) => fitTerms(sizes, law, shapes)));
}

function fitNamedLaws(sizes: readonly Size[]): CountFit[] {
  const fits = POLYNOMIAL_LAWS.map((law) => fitShape(sizes, law, SHAPES[law], namedShapesBelow(SHAPES[law])));
  fits.push(fitShape(sizes, "n!", SHAPES["n!"], []));
  const exponential = (rate: number): CountFit => fitShape(sizes, "2^n", shapeOf(0, 0, Math.exp(rate)), []);
  const { slope } = upperSlope(sizes, (n) => n);
  // A base near 1 would fit any short, nearly straight curve.
  if (slope * (sizes[sizes.length - 1].n - sizes[0].n) < 2) return fits;
  return [...fits, exponential(minimise((rate) => exponential(rate).deviation, slope / 2, slope * 1.5, 10))];
}

/** The best power, unless it is a named law's. */
function fitPower(sizes: readonly Size[]): CountFit[] {
  const { slope } = upperSlope(sizes, Math.log);
  // A second term that grows nearly as fast would let the power imitate other laws.
  const lowerThan = (power: number): Shape[] => namedShapesBelow(shapeOf(power - 0.25));
  const fitAt = (power: number): CountFit =>
    fitShape(sizes, `n^${Number(power.toFixed(3))}`, shapeOf(power), lowerThan(power));
  const power = minimise((each) => fitAt(each).deviation, slope - 0.3, slope + 0.3, 10);
  const fit = fitAt(power);
  const distance = Math.min(...POLYNOMIAL_LAWS.map((law) => Math.abs(SHAPES[law].power - power)));
  return power > 0 && distance > (fit.deviation < EXACT ? 0.001 : SAME_POWER) ? [fit] : [];
}

/** The relative errors that no smooth curve explains, such as those of random inputs and of rounding. */
export function scatterOfCounts(allSizes: readonly Size[]): number {
  if (allSizes.length < MIN_COUNT_SIZES) return 0;
  const sizes = largerSizes(allSizes);
  const top = sizes[sizes.length - 1].n;
  const degree = Math.max(2, Math.min(4, sizes.length - 6));
  const powersOfLog = Array.from({ length: degree + 1 }, (_, power) =>
    sizes.map(({ n }) => Math.log(n / top) ** power),
  );
  const logs = sizes.map(({ log }) => log);
  // The size itself is a column too, for an exponential.
  return leastSquares([...powersOfLog, sizes.map(({ n }) => n / top)], logs).deviation;
}

/** The laws that fit, likeliest first, and whether the first one is the counts' very formula. Null for few or rough counts. */
export function fitCounts(allSizes: readonly Size[]): { laws: FittedLaw[]; isFormula: boolean } | null {
  if (allSizes.length < MIN_COUNT_SIZES) return null;
  const sizes = largerSizes(allSizes);
  const scatter = scatterOfCounts(allSizes);
  const allowed = Math.max(NEGLIGIBLE, MAX_ERROR_RATIO * Math.min(scatter, MAX_SCATTER));
  const isPlausible = ({ deviation }: CountFit): boolean => deviation <= allowed;
  const named = fitNamedLaws(sizes).filter(isPlausible).sort(byDeviation);
  const powers = fitPower(sizes).filter(isPlausible);
  if (scatter > MAX_SCATTER && ![...named, ...powers].some(({ deviation }) => deviation <= NEGLIGIBLE)) return null;
  // The counts are fitted by three terms, and a law is ruled out by the ratio of the likelihoods.
  const ratio = Math.exp(RULED_OUT / 2 / (sizes.length - 3));
  const isFarWorse = (fit: CountFit, other: CountFit): boolean =>
    fit.deviation > ratio * Math.max(other.deviation, EXACT);

  // A free exponent always fits a little better, which is no reason to put it first.
  const powerLeads = powers.some((power) => named.every((fit) => isFarWorse(fit, power)));
  const ranked = powerLeads ? [...powers, ...named] : [...named, ...powers];
  if (ranked.length === 0) return { laws: [], isFormula: false };
  const [best] = ranked;
  const unnamed = leastDeviation(UNNAMED.map((shape) => fitShape(sizes, "none", shape, namedShapesBelow(shape))));
  if (powerLeads ? unnamed.deviation < best.deviation : isFarWorse(best, unnamed))
    return { laws: [], isFormula: false };
  return { laws: ranked.filter((fit) => !isFarWorse(fit, best)), isFormula: best.deviation < EXACT };
}

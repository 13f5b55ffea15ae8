/** Which growth law do the data show? Each law is fitted as overhead + factor × law(n), on relative errors. */
import { InputError } from "../common/errors.js";
import { type Law, LAWS, logOfLaw } from "./laws.js";
import { median } from "./timing/median.js";

/** A time or an operation count at one input size. */
export interface Point {
  n: number;
  value: number;
}

export interface Fit {
  /** The law that fits best. */
  law: Law;
  /** The other laws that the data cannot rule out, likeliest first. */
  alsoFits: Law[];
  /** k in n^k over the larger half of the sizes, with a 95% interval. Null with under three sizes, or for 2^n. */
  exponent: { value: number; low: number; high: number } | null;
}

/** All the points of one size: the logarithm of a low quantile, and its variance. */
interface SizeSummary {
  n: number;
  log: number;
  variance: number;
}

/** Interference only ever adds time, so the low samples are the true ones. */
const QUANTILE = 0.1;
/** The relative error that repeating a measurement does not remove. */
const NOISE_FLOOR = 0.03;
/** Caches and branch predictors move the cost of a step: a random walk, of this deviation for each e-fold of n. */
const DRIFT = 0.08;
/** Errors have Student's heavy tails, so that one cache cliff does not decide the law. */
const TAIL_DEGREES = 3;
/** A law is ruled out when its misfit (−2 log likelihood) is this far above the best. */
const RULED_OUT = 6;
/** A law that is nearly all overhead would fit any flat curve, so it must rise at least this much. */
const MIN_RISE = 2;
const MIN_BASE = 1.2;
/** Student's t at 97.5%, for 1, 2, … degrees of freedom. The last serves for any more. */
const T_QUANTILES = [12.71, 4.3, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.23];

const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
const logOfSum = (a: number, b: number): number => Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b)));

function summariseBySize(points: readonly Point[]): SizeSummary[] {
  const logsBySize = new Map<number, number[]>();
  for (const { n, value } of points) {
    if (!(n >= 1 && value >= 0 && Number.isFinite(n + value))) {
      throw new InputError(`cannot fit n = ${n}, value = ${value}: n must be at least 1, and the value at least 0`);
    }
    // Zero has no relative error.
    if (value === 0) continue;
    if (!logsBySize.has(n)) logsBySize.set(n, []);
    logsBySize.get(n)?.push(Math.log(value));
  }
  const sizes = [...logsBySize].map(([n, logs]) => {
    const log = logs.toSorted((a, b) => a - b)[Math.floor(QUANTILE * (logs.length - 1))];
    const deviation = median(logs) - log;
    return { n, log, variance: NOISE_FLOOR ** 2 + deviation ** 2 / logs.length };
  });
  return sizes.sort((a, b) => a.n - b.n);
}

/** The least-squares slope of the sizes against x(n), over the larger sizes, where overhead matters least. */
function upperSlope(sizes: SizeSummary[], x: (n: number) => number): { slope: number; margin: number } {
  const upper = sizes.slice(-Math.max(3, Math.ceil(sizes.length / 2)));
  const centre = (values: number[]): number[] => values.map((value) => value - sum(values) / values.length);
  const xs = centre(upper.map(({ n }) => x(n)));
  const ys = centre(upper.map(({ log }) => log));
  const spread = sum(xs.map((each) => each ** 2));
  const slope = sum(xs.map((each, i) => each * ys[i])) / spread;
  const degrees = upper.length - 2;
  const scatter = sum(ys.map((y, i) => (y - slope * xs[i]) ** 2)) / degrees;
  const t = T_QUANTILES[Math.min(degrees, T_QUANTILES.length) - 1];
  const driftVariance = DRIFT ** 2 / (xs[xs.length - 1] - xs[0]);
  return { slope, margin: Math.sqrt((t ** 2 * scatter) / spread + 1.96 ** 2 * driftVariance) };
}

/** Follows the factor between data and curve from the largest size down (a Kalman filter), and adds up the prediction errors. */
function misfitOfCurve(sizes: SizeSummary[], curve: number[]): number {
  const last = sizes.length - 1;
  let factor = sizes[last].log - curve[last];
  let variance = sizes[last].variance;
  let misfit = 0;
  for (let i = last - 1; i >= 0; i--) {
    variance += DRIFT ** 2 * Math.log(sizes[i + 1].n / sizes[i].n);
    const residual = sizes[i].log - curve[i] - factor;
    const expected = variance + sizes[i].variance;
    misfit += (TAIL_DEGREES + 1) * Math.log1p(residual ** 2 / expected / TAIL_DEGREES);
    const gain = variance / expected;
    factor += gain * residual;
    variance *= 1 - gain;
  }
  return misfit;
}

function misfitOfLaw(sizes: SizeSummary[], law: Law): number {
  // Any base counts as 2^n: naive Fibonacci, at 1.62^n, is exponential too.
  const base = sizes.length < 3 ? 2 : Math.max(MIN_BASE, Math.exp(upperSlope(sizes, (n) => n).slope));
  const pure = sizes.map(({ n }) => logOfLaw(law, n, base));
  const top = pure[pure.length - 1];
  let best = misfitOfCurve(sizes, pure);
  for (let overhead = Math.max(pure[0] - 3, top - 50), step = 0; step < 600; step++, overhead += 0.1) {
    const curve = pure.map((log) => logOfSum(log, overhead));
    if (curve[curve.length - 1] - curve[0] < Math.log(MIN_RISE)) break;
    best = Math.min(best, misfitOfCurve(sizes, curve));
  }
  return best;
}

/** Several points may share an n. Values of 0 are left out, unless all are 0. */
export function fitGrowth(points: readonly Point[]): Fit {
  if (points.length === 0) throw new InputError("give at least one point to fit");
  const sizes = summariseBySize(points);
  if (sizes.length === 0) return { law: "1", alsoFits: [], exponent: null };
  const ranked = LAWS.map((law) => ({ law, misfit: misfitOfLaw(sizes, law) })).sort((a, b) => a.misfit - b.misfit);
  const [{ law, misfit: least }, ...others] = ranked;
  // Data that even the best law fits badly are weaker evidence against the rest.
  const limit = least + RULED_OUT * Math.max(1, least / sizes.length);
  const alsoFits = others.filter(({ misfit }) => misfit <= limit).map((other) => other.law);
  if (sizes.length < 3 || law === "2^n") return { law, alsoFits, exponent: null };
  const { slope, margin } = upperSlope(sizes, Math.log);
  return { law, alsoFits, exponent: { value: slope, low: slope - margin, high: slope + margin } };
}

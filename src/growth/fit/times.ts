/** Fits times as overhead + factor × law(n), on relative errors, where the factor may drift with n. */
import { isNamedLaw, LAWS, logOfShape, powerOf, type Shape, shapeOf, SHAPES, valueAt } from "../laws.js";
import { median } from "../timing/median.js";
import { type FittedLaw, type Size, upperSlope } from "./sizes.js";
import { mean, minimise } from "./statistics.js";

export interface TimedSize extends Size {
  /** That of `log`. */
  variance: number;
}

/** Interference only ever adds time, so the low samples are the true ones. */
const QUANTILE = 0.1;
/** The relative error that repeating a measurement does not remove. */
export const NOISE_FLOOR = 0.03;
/** Caches and branch predictors move the cost of a step: a random walk, of this deviation for each e-fold of n. */
export const DRIFT = 0.08;
/** Errors have Student's heavy tails, so that one cache cliff does not decide the law. */
const TAIL_DEGREES = 3;
/** A law is ruled out when its misfit (−2 log likelihood) is this far above the best. */
const RULED_OUT = 6;
/** A free exponent always fits a little better, so this is added to its misfit. */
const POWER_PENALTY = 10;
/** A machine can bend the exponent this much, so a named law as near as this comes before a fitted power. */
export const MACHINE_BEND = 0.25;
/** A misfit of this much for each size is that of errors of about a third, from one size to the next. */
const MAX_MISFIT_PER_SIZE = 7;
/** A law that is nearly all overhead would fit any flat curve, so it must rise at least this much. */
const MIN_RISE = 2;
const MIN_BASE = 1.2;
/** With fewer sizes, a free exponent would fit anything. */
const MIN_POWER_SIZES = 4;
const POWER_SIZES = 7;
/** A law is not named alone if the times rise by this much of a power more or less than it does. */
const UNEXPLAINED_SLOPE = 0.07;
/** The curve is drawn through the largest sizes, since it is used to predict larger ones. */
const ANCHOR_SIZES = 3;

interface TimeFit extends FittedLaw {
  misfit: number;
}

const logOfSum = (a: number, b: number): number => Math.max(a, b) + Math.log1p(Math.exp(-Math.abs(a - b)));

export function summariseTimes(n: number, values: readonly number[]): TimedSize {
  const logs = values.map(Math.log).sort((a, b) => a - b);
  const log = logs[Math.floor(QUANTILE * (logs.length - 1))];
  return { n, log, variance: NOISE_FLOOR ** 2 + (median(logs) - log) ** 2 / logs.length };
}

/** Follows the factor between data and curve from the largest size down (a Kalman filter), and adds up the prediction errors. */
function misfitOfCurve(sizes: readonly TimedSize[], curve: number[]): number {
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

function fitShape(sizes: readonly TimedSize[], law: FittedLaw["law"], shape: Shape): TimeFit {
  const pure = sizes.map(({ n }) => logOfShape(shape, n));
  const last = sizes.length - 1;
  let best = { misfit: misfitOfCurve(sizes, pure), logs: pure, overhead: -Infinity };
  for (let overhead = Math.max(pure[0] - 3, pure[last] - 50), step = 0; step < 600; step++, overhead += 0.1) {
    const logs = pure.map((log) => logOfSum(log, overhead));
    if (logs[last] - logs[0] < Math.log(MIN_RISE)) break;
    const misfit = misfitOfCurve(sizes, logs);
    if (misfit < best.misfit) best = { misfit, logs, overhead };
  }
  const factor = mean(sizes.map(({ log }, i) => log - best.logs[i]).slice(-ANCHOR_SIZES));
  const terms = [
    { ...shape, value: Math.exp(factor + pure[last]) },
    { ...SHAPES["1"], value: Math.exp(factor + best.overhead) },
  ];
  return { law, misfit: best.misfit, curve: { n: sizes[last].n, terms } };
}

/** Any base counts as 2^n: naive Fibonacci, at 1.62^n, is exponential too. */
function fitExponential(sizes: readonly TimedSize[]): TimeFit {
  const fitAt = (rate: number): TimeFit => fitShape(sizes, "2^n", shapeOf(0, 0, Math.max(MIN_BASE, Math.exp(rate))));
  if (sizes.length < 3) return fitAt(Math.LN2);
  // Overhead flattens the slope of whole times, so the true rate may be well above it.
  const { slope } = upperSlope(sizes, (n) => n);
  if (sizes.length < MIN_POWER_SIZES || 3 * slope < Math.log(MIN_BASE)) return fitAt(slope);
  return fitAt(minimise((rate) => fitAt(rate).misfit, slope, 3 * slope, 3));
}

function fitNamedLaws(sizes: readonly TimedSize[]): TimeFit[] {
  return LAWS.map((law) => (law === "2^n" ? fitExponential(sizes) : fitShape(sizes, law, SHAPES[law])));
}

function fitAtPower(sizes: readonly TimedSize[], power: number): TimeFit {
  return fitShape(sizes, `n^${Number(power.toFixed(2))}`, shapeOf(power));
}

/** The exponent comes from the larger sizes, since slower-growing terms bend the smaller ones. */
function fitPower(sizes: readonly TimedSize[], penalty: number): TimeFit {
  const larger = sizes.slice(-Math.max(POWER_SIZES, Math.ceil(sizes.length / 2)));
  const slope = Math.max(0.6, upperSlope(sizes, Math.log).slope);
  const power = minimise((each) => fitAtPower(larger, each).misfit, slope - 0.5, slope + 1.5, 3);
  const fit = fitAtPower(sizes, power);
  return { ...fit, misfit: fit.misfit + penalty };
}

/** The power that the larger sizes show, if they rise clearly faster or slower than the fitted law. */
function powerBeside(sizes: readonly TimedSize[], fit: TimeFit, power?: TimeFit): TimeFit[] {
  if (!power || !(powerOf(fit.law) > 0 && powerOf(fit.law) < Infinity)) return [];
  // A large overhead hides a difference in slope, but a free exponent still shows it.
  if (Math.abs(apparentPower(power) - apparentPower(fit)) > MACHINE_BEND) return [power];
  const errors = sizes.map(({ n, log }) => ({ n, log: log - Math.log(valueAt(fit.curve, n)) }));
  const { slope } = upperSlope(errors, Math.log);
  return Math.abs(slope) > UNEXPLAINED_SLOPE ? [fitAtPower(sizes, apparentPower(fit) + slope)] : [];
}

/** The power of n that a fit's law resembles at the largest sizes, where log n is like a small power. */
function apparentPower({ curve }: TimeFit): number {
  const [shape] = curve.terms;
  return (logOfShape(shape, curve.n) - logOfShape(shape, curve.n / 4)) / Math.log(4);
}

/** The laws that fit, likeliest first. `exact` is for counts, which no machine has bent. */
export function fitTimes(sizes: readonly TimedSize[], { exact = false } = {}): FittedLaw[] {
  const named = fitNamedLaws(sizes).sort((a, b) => a.misfit - b.misfit);
  const power = sizes.length < MIN_POWER_SIZES ? undefined : fitPower(sizes, exact ? 0 : POWER_PENALTY);
  const best = power && power.misfit < named[0].misfit ? power : named[0];
  if (best.misfit > MAX_MISFIT_PER_SIZE * sizes.length) return [];
  // Data that even the best law fits badly are weaker evidence against the rest.
  const limit = best.misfit + RULED_OUT * Math.max(1, best.misfit / sizes.length);
  if (best !== power) {
    const beside = powerBeside(sizes, best, power).filter(({ law }) => !isNamedLaw(law) && powerOf(law) > 0);
    return [...named.filter(({ misfit }) => misfit <= limit), ...beside];
  }
  const bend = exact ? UNEXPLAINED_SLOPE : MACHINE_BEND;
  const near = named.filter((fit) => Math.abs(apparentPower(fit) - apparentPower(power)) <= bend);
  const others = named.filter((fit) => fit.misfit <= limit && !near.includes(fit));
  return [...near, ...(isNamedLaw(power.law) ? [] : [power]), ...others];
}

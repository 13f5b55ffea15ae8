/** The points, gathered by size, and what both ways of fitting need to know of them. */
import { InputError } from "../../common/errors.js";
import { type Curve, type Law } from "../laws.js";
import { mean, slopeOf } from "./statistics.js";

/** A time or an operation count at one input size. */
export interface Point {
  n: number;
  value: number;
}

/** A law that the data do not rule out. */
export interface FittedLaw {
  law: Law;
  curve: Curve;
}

/** The laws that fit, and the factor by which the data may lie off their curves. */
export interface Fitting {
  laws: FittedLaw[];
  margin: number;
}

/** A fitted power nearer than this to a named law is that law with further terms: log n rises like n^0.1 or n^0.2. */
export const DISTINCT_POWER = 0.25;
/** Exponents that differ by less are the same. */
export const SAME_POWER = 0.02;

/**
 * One point for each size, the smallest first. Counts vary with the input, so they are averaged. Other programs only
 * ever add time, so the least time is the truest. Zero has no relative error, and is left out.
 */
export function gatherSizes(points: readonly Point[], exact: boolean): Point[] {
  const bySize = new Map<number, number[]>();
  for (const { n, value } of points) {
    if (!(n >= 1 && value >= 0 && Number.isFinite(n + value))) {
      throw new InputError(`cannot fit n = ${n}, value = ${value}: n must be at least 1, and the value at least 0`);
    }
    if (value === 0) continue;
    if (!bySize.has(n)) bySize.set(n, []);
    bySize.get(n)?.push(value);
  }
  return [...bySize]
    .sort(([a], [b]) => a - b)
    .map(([n, values]) => ({ n, value: exact ? mean(values) : values.reduce((a, b) => Math.min(a, b)) }));
}

/** The step of the clock, as far as the digits show it: the largest power of ten that divides every value. */
export function tickOf(sizes: readonly Point[]): number {
  const lastPlaces = sizes.map(({ value }) => {
    const [digits, exponent] = value.toExponential(11).split("e");
    return Number(exponent) - (digits.replace(/0+$/, "").length - 2);
  });
  return 10 ** lastPlaces.reduce((a, b) => Math.min(a, b));
}

/** The slope of log value against x(n) over the larger half of at least three sizes, where overhead matters least. */
export function upperSlope(sizes: readonly Point[], x: (n: number) => number): { slope: number; margin: number } {
  const upper = sizes.slice(-Math.max(3, Math.ceil(sizes.length / 2)));
  return slopeOf(
    upper.map(({ n }) => x(n)),
    upper.map(({ value }) => Math.log(value)),
  );
}

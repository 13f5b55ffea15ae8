/** The points, gathered by size. */
import { InputError } from "../../common/errors.js";
import type { Curve, Law } from "../laws.js";
import { slopeOf } from "./statistics.js";

/** A time or an operation count at one input size. */
export interface Point {
  n: number;
  value: number;
}

/** One size, with the logarithm of the value that stands for its points. */
export interface Size {
  n: number;
  log: number;
}

/** A law that the data do not rule out. */
export interface FittedLaw {
  law: Law;
  curve: Curve;
}

/** Each size with its values, the smallest size first. Zero has no relative error, so it is left out. */
export function groupBySize(points: readonly Point[]): [number, number[]][] {
  const bySize = new Map<number, number[]>();
  for (const { n, value } of points) {
    if (!(n >= 1 && value >= 0 && Number.isFinite(n + value))) {
      throw new InputError(`cannot fit n = ${n}, value = ${value}: n must be at least 1, and the value at least 0`);
    }
    if (value === 0) continue;
    if (!bySize.has(n)) bySize.set(n, []);
    bySize.get(n)?.push(value);
  }
  return [...bySize].sort(([a], [b]) => a - b);
}

/** The slope of the logarithms against x(n), and the range of x, over the larger sizes, where overhead matters least. */
export function upperSlope(
  sizes: readonly Size[],
  x: (n: number) => number,
): { slope: number; margin: number; range: number } {
  const upper = sizes.slice(-Math.max(3, Math.ceil(sizes.length / 2)));
  const xs = upper.map(({ n }) => x(n));
  const logs = upper.map(({ log }) => log);
  return { ...slopeOf(xs, logs), range: xs[xs.length - 1] - xs[0] };
}

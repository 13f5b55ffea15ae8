/** The small pieces of statistics that fitting needs. */

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
export const mean = (values: readonly number[]): number => sum(values) / values.length;
const dot = (a: readonly number[], b: readonly number[]): number => sum(a.map((value, i) => value * b[i]));

/** Student's t at 97.5%, for 1, 2, … degrees of freedom. The last serves for any more. */
const T_QUANTILES = [12.71, 4.3, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.23];

export interface LeastSquares {
  factors: number[];
  residuals: number[];
  /** The estimated standard deviation of the errors. */
  deviation: number;
}

/** The multiples of `columns` whose sum is nearest to `target`, by modified Gram–Schmidt. */
export function leastSquares(columns: readonly number[][], target: readonly number[]): LeastSquares {
  if (columns.length === 0) return { factors: [], residuals: [...target], deviation: NaN };
  const [first, ...others] = columns;
  const along = (vector: readonly number[]): number => dot(vector, first) / dot(first, first);
  const across = (vector: readonly number[]): number[] => {
    const part = along(vector);
    return vector.map((value, i) => value - part * first[i]);
  };
  const { factors, residuals } = leastSquares(others.map(across), across(target));
  return {
    factors: [along(target) - dot(others.map(along), factors), ...factors],
    residuals,
    deviation: Math.sqrt(dot(residuals, residuals) / (target.length - columns.length)),
  };
}

/** The slope of a straight line through at least three points, and half the width of its 95% interval. */
export function slopeOf(xs: readonly number[], ys: readonly number[]): { slope: number; margin: number } {
  const middle = mean(xs);
  const centred = xs.map((x) => x - middle);
  const { factors, deviation } = leastSquares([centred, xs.map(() => 1)], ys);
  const t = T_QUANTILES[Math.min(xs.length - 2, T_QUANTILES.length) - 1];
  return { slope: factors[0], margin: (t * deviation) / Math.sqrt(dot(centred, centred)) };
}

/** Where `cost` is least, by ever finer grids. A cost with several dips would mislead a bisection. */
export function minimise(cost: (x: number) => number, low: number, high: number, refinements: number): number {
  const step = (high - low) / 10;
  const grid = Array.from({ length: 11 }, (_, i) => low + i * step);
  const costs = grid.map(cost);
  const best = grid[costs.indexOf(Math.min(...costs))];
  if (refinements === 0) return best;
  return minimise(cost, Math.max(low, best - step), Math.min(high, best + step), refinements - 1);
}

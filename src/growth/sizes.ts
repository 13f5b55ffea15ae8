/** Chooses each next size from what the smaller ones cost. */

export interface Cost {
  n: number;
  /** For one call. */
  seconds: number;
  setupSeconds: number;
}

const FIRST_SIZE = 4;
const LAST_SIZE = 2 ** 20;
export const FEWEST_SIZES = 4;
const ENOUGH_SIZES = 10;
/** Doubling keeps the candidates on the same sizes. Finer steps are for those that cannot afford it. */
const STEPS = [2, 2 ** (1 / 2), 2 ** (1 / 4), 2 ** (1 / 8)];
/** Parts of the budget for one call, which is repeated in every round, and for making one size's inputs. */
const CALL_SHARE = 1 / 30;
const SETUP_SHARE = 1 / 8;
/** Growth steeper than this power of n is taken for exponential. */
const STEEPEST_POWER = 3.6;

/** Extends the last two costs, which are in order of size, to n. */
export function forecast(costs: readonly Cost[], n: number, figure: "seconds" | "setupSeconds" = "seconds"): number {
  const last = costs[costs.length - 1];
  const before = costs.at(-2);
  if (!before) return last[figure] * (n / last.n);
  const rise = Math.max(1, last[figure] / before[figure] || 1);
  const power = Math.log(rise) / Math.log(last.n / before.n);
  if (power > STEEPEST_POWER && last.n <= 64) return last[figure] * rise ** ((n - last.n) / (last.n - before.n));
  return last[figure] * (n / last.n) ** Math.min(power, STEEPEST_POWER);
}

function largerSize(costs: readonly Cost[], budget: number): number | undefined {
  const last = costs[costs.length - 1].n;
  const larger = STEPS.slice(0, costs.length < ENOUGH_SIZES ? undefined : 1).map((step) => Math.round(last * step));
  const affordable = (callShare: number, setupShare: number): number | undefined =>
    larger.find(
      (n) =>
        n > last &&
        n <= LAST_SIZE &&
        forecast(costs, n) <= budget * callShare &&
        // At small sizes the setup time is mostly compilation, which would inflate the forecast, so it is capped.
        Math.min(forecast(costs, n, "setupSeconds"), 4 * costs[costs.length - 1].setupSeconds) <= budget * setupShare,
    );
  // A law cannot be fitted to fewer sizes, so these may overrun the budget.
  if (costs.length < FEWEST_SIZES) return affordable(1, 4);
  return affordable(CALL_SHARE, last < 1024 ? 1 / 2 : SETUP_SHARE);
}

/** Raises the size while the budget allows, then fills the widest gaps if the sizes are few. `costs` are in order of size. */
export function* chooseSizes(costs: () => readonly Cost[], budget: number): Generator<number> {
  for (let n: number | undefined = FIRST_SIZE; n !== undefined; n = largerSize(costs(), budget)) yield n;
  while (costs().length < ENOUGH_SIZES) {
    const sizes = costs().map((cost) => cost.n);
    const gaps = sizes.slice(1).map((high, i) => ({ low: sizes[i], high }));
    const [widest] = gaps
      .filter(({ low, high }) => high - low > 1)
      .sort((a, b) => b.high / b.low - a.high / a.low || b.low - a.low);
    if (!widest) return;
    yield Math.round(Math.sqrt(widest.low * widest.high));
  }
}

/**
 * Which laws could have given these values, on any machine? A value is overhead + steps(n) × the cost of a step. A law
 * is ruled out only if that cost would have to change, between two sizes, by more than anything here explains.
 */
import { type Law, LAWS, logOfShape, powerOf, type Shape, shapeOf, SHAPES } from "../laws.js";
import { DISTINCT_POWER, type FittedLaw, type Fitting, type Point, upperSlope } from "./sizes.js";

interface Noise {
  /** The factor by which one value may be off. */
  error: number;
  /** How much dearer a step may become while the memory in use grows by the given factor. */
  rise: (memory: number) => number;
}

/** The next level of cache is about three times slower. */
export const CACHE_CLIFF = 3;

/**
 * A core that is shared, or clocked down, runs about 1.5 times slower, which is 1.25 either way. From the first cache
 * to main memory, size grows ten thousandfold and latency a hundredfold: by the square root, but in cliffs.
 */
const TIMES: Noise = { error: 1.25, rise: (memory) => CACHE_CLIFF * Math.sqrt(memory) };
/** Counts vary with a random input. A table that doubles, or a garbage collector, at most doubles the work for each element. */
const COUNTS: Noise = { error: 1.1, rise: () => 2 };

/**
 * A step seems to get cheaper while a JIT compiler replaces the interpreter, which gains about tenfold, and while a
 * slower-growing term fades. That goes as fast as n grows, and may leave a tenth of the work at the largest size.
 */
const fall = (sizeRatio: number, ratioToLargest: number): number =>
  Math.min(sizeRatio, Math.max(10, ratioToLargest / 10));

/** Any base counts as 2^n: naive Fibonacci, at 1.62^n, is exponential too. These go from 1.1 to 20. */
const BASES = Array.from({ length: 100 }, (_, i) => 1.1 * 1.03 ** i);
const OVERHEAD_STEPS = 25;
/** Every pair of sizes is compared, so a long table is thinned. */
const MAX_SIZES = 40;

/** The overheads with which the shape fits, least first. */
function possibleOverheads(
  sizes: readonly Point[],
  shape: Shape,
  { error, rise }: Noise,
  tick: number,
  startup: number,
): number[] {
  const ranges = sizes.map(({ n, value }) => ({
    n,
    steps: logOfShape(shape, n),
    low: value / error - tick,
    high: value * error + tick,
  }));
  const fitsWith = (overhead: number): boolean =>
    ranges.every((large, i) =>
      ranges.slice(0, i).every((small) => {
        const [sizeRatio, stepRatio] = [large.n / small.n, Math.exp(Math.min(700, large.steps - small.steps))];
        // A program cannot touch more memory than it takes steps.
        const most = (small.high - overhead) * stepRatio * rise(Math.min(sizeRatio, stepRatio));
        const least = ((small.low - overhead) * stepRatio) / fall(sizeRatio, sizes[sizes.length - 1].n / small.n);
        return large.low - overhead <= most && large.high - overhead >= least;
      }),
    );
  const greatest = Math.min(...ranges.map(({ high }) => high));
  const least = Math.max(0, startup / error - tick);
  return Array.from({ length: OVERHEAD_STEPS }, (_, i) => least + ((greatest - least) * i) / OVERHEAD_STEPS).filter(
    fitsWith,
  );
}

/** `startup` is the part of each value that is known to be overhead. */
export function fitBounds(all: readonly Point[], exact: boolean, tick: number, startup: number): Fitting {
  const noise = exact ? COUNTS : TIMES;
  const stride = Math.ceil(all.length / MAX_SIZES);
  const sizes = all.filter((_, i) => (all.length - 1 - i) % stride === 0);
  const top = sizes[sizes.length - 1];
  const fit = (law: Law, shape: Shape): FittedLaw[] => {
    const overheads = possibleOverheads(sizes, shape, noise, tick, startup);
    if (overheads.length === 0) return [];
    const overhead = Math.min(startup || overheads[0], top.value);
    const terms = [
      { ...shape, value: top.value - overhead },
      { ...SHAPES["1"], value: overhead },
    ];
    return [{ law, curve: { n: top.n, terms } }];
  };
  const laws = LAWS.flatMap((law) => {
    if (law !== "2^n") return fit(law, SHAPES[law]);
    const fits = BASES.flatMap((base) => fit(law, shapeOf(0, 0, base)));
    // The middle base comes first, to stand for the law. The outer two bound its predictions.
    return fits.length > 2 ? [fits[fits.length >> 1], fits[0], fits[fits.length - 1]] : fits;
  });

  // A named law must not stand alone merely because the power that the values show has no name.
  const work = sizes.filter(({ value }) => value > 2 * startup).map(({ n, value }) => ({ n, value: value - startup }));
  const power = work.length < 3 ? 0 : Number(upperSlope(work, Math.log).slope.toFixed(2));
  const isNamed = ({ law }: FittedLaw): boolean =>
    powerOf(law) === Infinity || Math.abs(powerOf(law) - power) < (exact ? 0.1 : DISTINCT_POWER) || law === "log n";
  if (power > 0 && laws.length < 2 && !laws.some(isNamed)) laws.push(...fit(`n^${power}`, shapeOf(power)));
  return { laws, margin: exact ? noise.rise(1) : CACHE_CLIFF };
}

/**
 * Do the values follow a formula: a law, a slower-growing term and a constant? Caches, compilers and other programs
 * do not act smoothly, so values that do follow one are free of them, and their own scatter is all the noise there is.
 */
import { type Law, logOfShape, POLYNOMIAL_LAWS, powerOf, type Shape, shapeOf, SHAPES } from "../laws.js";
import { DISTINCT_POWER, type FittedLaw, type Fitting, type Point, SAME_POWER, upperSlope } from "./sizes.js";
import { leastSquares, minimise, sum } from "./statistics.js";

interface Formula extends FittedLaw {
  /** The standard deviation of the relative errors. */
  deviation: number;
  /** The number of sizes less the number of terms. */
  freedom: number;
  /** The part of the work at the largest size that the law's own term does. */
  share: number;
}

/** Doubling n adds 5 to 10% to log n. Values that scatter by as much follow no formula; counts must also show a smaller log. */
const MAX_DEVIATION = { times: 0.05, counts: 0.03 };
/** No random input gives counts this close to a formula by chance. */
const CLOSE = 1e-3;
/** Errors below this come from terms too small to matter. */
const NEGLIGIBLE = 3e-4;
/** Errors below this come from rounding. */
export const EXACT = 3e-6;
/** Two runs never take quite the same time, so a closer fit of times is luck. */
const LEAST_TIME_ERROR = 0.03;
/** A term with less of the work than this may be the drift of an allocator or a hash table, and names no law. */
const VISIBLE_SHARE = 0.1;
/** A law whose term is not visible is ruled out only if it could not do this much of the work either. */
const HIDDEN_SHARE = 0.5;
/** Terms that take away more than this part of the law's own are cancelling it, to imitate another shape. */
const CANCELLED_SHARE = 0.3;
/** At the usual sizes a logarithm rises like this power of n, so a power nearer to a named law is no rival to it. */
const LOGARITHM = 0.15;
/** The smallest sizes have too many further terms, so only the largest are fitted: two thirds, or this many. */
const USUAL_SIZES = 9;
/** The fewest sizes that test a formula of three terms well. */
export const FEW_SIZES = 6;
/** Shapes that have no name here, such as n log² n and n log log n. */
const UNNAMED = [0, 1, 2, 3].flatMap((power): Shape[] => [
  ...[-1, 2, 3].map((logs) => shapeOf(power, logs)),
  { ...shapeOf(power, 0.5), logLog: true },
]);

/** The largest deviation that chance gives a true formula beside this one. Few spare sizes tell little of the noise. */
const toleranceOf = ({ deviation, freedom }: Formula): number =>
  freedom < 2 ? Infinity : deviation * (1 + 6 / Math.min(freedom, 6));

const closest = (formulas: Formula[]): Formula | undefined => formulas.toSorted((a, b) => a.deviation - b.deviation)[0];

/** The sums to try for a shape. Times are too rough for more than the shape and a constant. */
function termsFor(shape: Shape, exact: boolean, sizeCount: number): Shape[][] {
  if (shape === SHAPES["1"]) return [[shape]];
  const plain = [shape, SHAPES["1"]];
  if (!exact || shape.base > 1 || shape.factorial) return [plain];
  const isNamed = Object.values(SHAPES).includes(shape) || shape.logs !== 0;
  // A second term that grows nearly as fast would let a fitted power imitate other laws.
  const isBelow = ({ power, logs }: Shape): boolean =>
    isNamed ? (shape.power - power || shape.logs - logs) > 0 : power < shape.power - DISTINCT_POWER;
  const lower = POLYNOMIAL_LAWS.slice(1)
    .map((law) => SHAPES[law])
    .filter(isBelow);
  // Nested loops give a whole polynomial. With few sizes to spare, it would pass through anything.
  const polynomial = [...plain, ...lower.filter(({ power, logs }) => Number.isInteger(power) && logs === 0)];
  const hasPolynomial = isNamed && shape.logs === 0 && polynomial.length + 4 <= sizeCount;
  return [plain, ...lower.map((second) => [...plain, second]), ...(hasPolynomial ? [polynomial] : [])];
}

/** Least squares on relative errors. With `share`, the first term is held at that share. */
function fitTerms(sizes: readonly Point[], law: Law, shapes: Shape[], share?: number): Formula {
  const top = sizes[sizes.length - 1];
  const columns = shapes.map((shape) =>
    sizes.map(({ n, value }) => (Math.exp(logOfShape(shape, n) - logOfShape(shape, top.n)) * top.value) / value),
  );
  const held = share === undefined ? [] : [share];
  const target = columns[0].map((own) => 1 - (share ?? 0) * own);
  const { factors, residuals } = leastSquares(columns.slice(held.length), target);
  const shares = [...held, ...factors];
  const terms = shapes.map((shape, i) => ({ ...shape, value: shares[i] * top.value }));
  const freedom = sizes.length - shapes.length;
  const deviation = Math.sqrt(sum(residuals.map((error) => error ** 2)) / freedom);
  const isSound =
    freedom > 0 && deviation >= 0 && sum(shares.filter((each) => each < 0)) > -CANCELLED_SHARE * shares[0];
  return { law, curve: { n: top.n, terms }, freedom, share: shares[0], deviation: isSound ? deviation : Infinity };
}

type FormulaFitting = Fitting & { deviation: number };

/** Null if the values follow no formula closely enough to judge by it. */
export function fitFormula(all: readonly Point[], exact: boolean): FormulaFitting | null {
  const usual = fitSizes(all.slice(-Math.max(USUAL_SIZES, Math.ceil((2 * all.length) / 3))), exact);
  if (!exact || all.length <= FEW_SIZES || (usual && usual.deviation < 4 * CLOSE)) return usual;
  // A program may change its ways at some size, as Python does beyond its ready-made integers up to 256.
  const last = fitSizes(all.slice(-FEW_SIZES), exact);
  return last && last.deviation < CLOSE ? last : usual;
}

function fitSizes(sizes: readonly Point[], exact: boolean): FormulaFitting | null {
  if (sizes.length < 4) return null;
  const free = (law: Law, shape: Shape): Formula[] =>
    termsFor(shape, exact, sizes.length).map((each) => fitTerms(sizes, law, each));
  const visible = (law: Law, shape: Shape): Formula[] =>
    termsFor(shape, exact, sizes.length).map((shapes) => {
      const formula = fitTerms(sizes, law, shapes);
      return formula.share >= VISIBLE_SHARE ? formula : fitTerms(sizes, law, shapes, HIDDEN_SHARE);
    });
  /** Fits one more number, which costs a degree of freedom. */
  const search = (at: (x: number) => Formula[], low: number, high: number): Formula[] =>
    at(minimise((x) => closest(at(x))?.deviation ?? Infinity, low, high, 10)).map((formula) => ({
      ...formula,
      freedom: formula.freedom - 1,
    }));

  const named = [...POLYNOMIAL_LAWS, "n!" as const].flatMap((law) => visible(law, SHAPES[law]));
  const { slope: rate } = upperSlope(sizes, (n) => n);
  // A base near 1 would fit any short, nearly straight curve.
  if (rate * (sizes[sizes.length - 1].n - sizes[0].n) > 2) {
    named.push(...search((each) => visible("2^n", shapeOf(0, 0, Math.exp(each))), rate / 2, rate * 2));
  }
  const { slope } = upperSlope(sizes, Math.log);
  const powerAt = (power: number): Formula[] => visible(`n^${Number(power.toFixed(3))}`, shapeOf(power));
  const distance = ({ law }: Formula): number =>
    Math.min(...POLYNOMIAL_LAWS.map((each) => Math.abs(SHAPES[each].power - powerOf(law))));
  const powers = search(powerAt, slope - 0.3, slope + 0.3);
  const formulas = [...named, ...powers.filter((each) => distance(each) > LOGARITHM)];

  const best = closest(formulas.filter(({ freedom }) => freedom >= 2));
  if (!best) return null;
  const result = (laws: Formula[], limit: number, { deviation }: Formula): FormulaFitting => ({
    laws: laws.toSorted((a, b) => a.deviation - b.deviation),
    margin: 1 + 2 * limit,
    deviation,
  });

  // Any other shape fits a little better by chance. One that leaves a quarter of the error is the counts' own formula.
  const exactPowers = powers.filter((each) => each.deviation < EXACT && distance(each) > SAME_POWER);
  const others = exact ? [...exactPowers, ...UNNAMED.flatMap((shape) => visible("none", shape))] : [];
  const other = closest(others.filter(({ freedom }) => freedom >= 2));
  if (other && other.deviation < CLOSE && best.deviation > Math.max(EXACT, 4 * other.deviation)) {
    return result(other.law === "none" ? [] : [other], NEGLIGIBLE, other);
  }

  if (best.deviation > MAX_DEVIATION[exact ? "counts" : "times"]) return null;
  const limit = Math.max(exact ? NEGLIGIBLE : LEAST_TIME_ERROR, Math.min(...formulas.map(toleranceOf)));
  const fitting = formulas.filter(({ deviation }) => deviation <= limit);
  // The next power takes over in the end, however small its term still is.
  const rising = POLYNOMIAL_LAWS.filter((law) => SHAPES[law].power === powerOf(best.law) + 1)
    .flatMap((law) => free(law, SHAPES[law]))
    .filter((each) => each.share > VISIBLE_SHARE / 10 && toleranceOf(each) < best.deviation - NEGLIGIBLE);
  // A garbage collector that sets in at the last sizes looks like a higher power, until that has doubled the work.
  const overtaken = fitting
    .filter(({ share, curve }) => share < HIDDEN_SHARE && curve.terms.length > 2)
    .flatMap(({ law, curve }) => {
      const second = curve.terms.slice(1).reduce((a, b) => (b.value > a.value ? b : a));
      const lower = POLYNOMIAL_LAWS.find(
        (each) => SHAPES[each].power === second.power && SHAPES[each].logs === second.logs,
      );
      return lower && second.power < powerOf(law) ? free(lower, SHAPES[lower]).slice(0, 1) : [];
    });
  return result([...fitting, ...rising, ...overtaken], limit, best);
}

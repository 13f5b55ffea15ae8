/** The laws of growth, and the curves that are fitted under them. */

/** n to a power, times log n to a power, times a base to the n, and perhaps times n!. */
export interface Shape {
  power: number;
  logs: number;
  base: number;
  factorial?: true;
  /** log log n takes the place of the logarithm. No law has it, but counts are tested against it. */
  logLog?: true;
}

export function shapeOf(power: number, logs = 0, base = 1): Shape {
  return { power, logs, base };
}

/** Slowest growth first. */
export const SHAPES = {
  "1": shapeOf(0),
  "log n": shapeOf(0, 1),
  "sqrt n": shapeOf(0.5),
  n: shapeOf(1),
  "n log n": shapeOf(1, 1),
  "n^2": shapeOf(2),
  "n^2 log n": shapeOf(2, 1),
  "n^3": shapeOf(3),
  "n^4": shapeOf(4),
  "2^n": shapeOf(0, 0, 2),
  "n!": { ...shapeOf(0), factorial: true } as Shape,
};

export type NamedLaw = keyof typeof SHAPES;

export const LAWS = Object.keys(SHAPES) as readonly NamedLaw[];

export const POLYNOMIAL_LAWS = LAWS.slice(0, LAWS.indexOf("2^n"));

/** A named law, a power with a fitted exponent, `unclear` when several laws fit, or `none` when nothing does. */
export type Law = NamedLaw | FittedPower | "unclear" | "none";

/** The intersection keeps TypeScript from merging "n^2" and its like into this pattern. */
type FittedPower = `n^${number}` & {};

export function isNamedLaw(law: string): law is NamedLaw {
  return Object.hasOwn(SHAPES, law);
}

/** The power of n in a law, leaving out its logarithm. NaN for `unclear`, `none` and other text. */
export function powerOf(law: string): number {
  if (law === "2^n" || law === "n!") return Infinity;
  return isNamedLaw(law) ? SHAPES[law].power : Number(/^n\^(\d+(?:\.\d+)?)$/.exec(law)?.[1]);
}

/** For sorting, slowest growth first. */
export function compareLaws(a: Law, b: Law): number {
  return powerOf(a) - powerOf(b) || LAWS.indexOf(a as NamedLaw) - LAWS.indexOf(b as NamedLaw);
}

/** The natural logarithm of a shape's value at n, which cannot overflow. */
export function logOfShape({ power, logs, base, factorial, logLog }: Shape, n: number): number {
  const logarithm = logLog ? Math.log(Math.log(Math.log2(Math.max(n, 4)))) : logs * Math.log(Math.log2(Math.max(n, 2)));
  const log = power * Math.log(n) + logarithm + n * Math.log(base);
  return factorial ? log + logOfFactorial(n) : log;
}

/** Stirling's series. */
function logOfFactorial(n: number): number {
  return n * Math.log(n) - n + Math.log(2 * Math.PI * n) / 2 + 1 / (12 * n) - 1 / (360 * n ** 3);
}

/** A sum of terms, the law's own first. Each `value` is the term's at the size `n`. */
export interface Curve {
  n: number;
  terms: (Shape & { value: number })[];
}

export function valueAt(curve: Curve, n: number): number {
  let total = 0;
  for (const term of curve.terms) total += term.value * Math.exp(logOfShape(term, n) - logOfShape(term, curve.n));
  return total;
}

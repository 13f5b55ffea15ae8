/** Which growth laws do the data leave possible? A law is named only if it is the only one. docs/growth.md has the model. */
import { InputError } from "../common/errors.js";
import { fitBounds } from "./fit/bounds.js";
import { EXACT, fitFormula } from "./fit/formula.js";
import { type Fitting, gatherSizes, type Point, tickOf, upperSlope } from "./fit/sizes.js";
import { compareLaws, type Curve, type Law, LAWS, type NamedLaw, powerOf, SHAPES } from "./laws.js";

export type { Point };

export interface Fit {
  /** The only law that fits, `unclear` if several do, or `none`. */
  law: Law;
  /** If the law is unclear, all that fit, slowest growth first. Otherwise empty. */
  alsoFits: Law[];
  /** k in n^k over the larger half of the sizes, with a 95% interval. Null with under three sizes, or for 2^n and n!. */
  exponent: { value: number; low: number; high: number } | null;
  /** The law as it was fitted. Null unless a law is named. */
  curve: Curve | null;
  /** Every curve that fits, and the factor by which a value may lie beyond them. Null if nothing can be predicted. */
  range: { curves: Curve[]; margin: number } | null;
}

export interface FitOptions {
  /** The values are counts, which no machine has disturbed. Values that follow a formula exactly are always taken so. */
  exact?: boolean;
  /** The values are of whole programs, and the smallest size shows only their start-up. */
  startup?: boolean;
}

/** Values that could be anything. */
export const UNKNOWN: Fit = { law: "unclear", alsoFits: [...LAWS], exponent: null, curve: null, range: null };

/** Work is what is left after start-up, so it must stand clear of start-up's own noise. */
export const VISIBLE_WORK = { counts: 0.05, times: 1 };
/** A time of this many ticks is rounded by under 3%. */
const PRECISE_TICKS = 20;
/** Over a narrower range of sizes, a cache cliff can supply a whole power of n. */
const WIDER_THAN_A_CLIFF = 10;
/**
 * Caches can add a few percent for each doubling as smoothly as a logarithm does, so times never prove one. Nor do they
 * rule out that of a sort or a tree, which adds even less when each element also has to be read or allocated.
 */
const RIVAL_IN_TIMES: Partial<Record<Law, NamedLaw>> = {
  "log n": "1",
  n: "n log n",
  "n log n": "n",
  "n^2 log n": "n^2",
};

function fitTimes(work: readonly Point[], tick: number): Fitting | null {
  // Times that begin level are mostly overhead there, and would fit any law.
  const isLevel = work.length > 1 && work[1].value / work[0].value < Math.min(2, Math.sqrt(work[1].n / work[0].n));
  const precise = work.filter(({ value }) => value >= Math.max(PRECISE_TICKS * tick, isLevel ? 2 * work[0].value : 0));
  if (precise.length < 4 || precise[precise.length - 1].n < WIDER_THAN_A_CLIFF * precise[0].n) return null;
  const fitting = fitFormula(precise, false);
  const rivals = (fitting?.laws ?? []).flatMap(({ law: fitted, curve }) => {
    const [own, ...others] = curve.terms;
    const law = RIVAL_IN_TIMES[fitted];
    return law ? [{ law, curve: { ...curve, terms: [{ ...own, ...SHAPES[law] }, ...others] } }] : [];
  });
  // Caches can add a small power too, so a fitted one is left to the bounds.
  const isNamed = fitting?.laws.every(({ law }) => LAWS.some((each) => each === law));
  return fitting && isNamed ? { ...fitting, laws: [...fitting.laws, ...rivals] } : null;
}

function fitWork(work: readonly Point[], exact: boolean, tick: number): Fitting | null {
  const asCounts = fitFormula(work, true);
  if (exact) return asCounts;
  // A coarse clock gives 1, 2, 4, 8 by chance, and so does one that stands still give 1, 1, 1, 1.
  const isFine = work.some(({ value }) => value >= 5 * PRECISE_TICKS * tick);
  return asCounts && asCounts.deviation < EXACT && isFine ? asCounts : fitTimes(work, tick);
}

/** Several points may share an n. Values of 0 are left out. */
export function fitGrowth(points: readonly Point[], { exact = false, startup = false }: FitOptions = {}): Fit {
  if (points.length === 0) throw new InputError("give at least one point to fit");
  const sizes = gatherSizes(points, exact);
  if (sizes.length === 0 && exact) return describe({ laws: [{ law: "1", curve: { n: 1, terms: [] } }], margin: 1 }, []);
  if (sizes.length < 3) return UNKNOWN;
  const overhead = startup ? Math.min(...sizes.map(({ value }) => value)) : 0;
  const work = sizes
    .map(({ n, value }) => ({ n, value: value - overhead }))
    .filter(({ value }) => value >= overhead * VISIBLE_WORK[exact ? "counts" : "times"]);
  const tick = exact ? 0 : tickOf(sizes);
  // Start-up varies far less in counts than in times, so there it can simply be taken off.
  const fitting = fitWork(work, exact, tick) ?? (exact && work.length >= 3 ? fitBounds(work, exact, 0, 0) : null);
  if (!fitting) return describe(fitBounds(sizes, exact, tick, overhead), work);
  const laws = fitting.laws.map(({ law, curve }) => ({ law, curve: withConstant(curve, overhead) }));
  return describe({ laws, margin: fitting.margin }, work);
}

export function withConstant(curve: Curve, value: number): Curve {
  return value === 0 ? curve : { ...curve, terms: [...curve.terms, { ...SHAPES["1"], value }] };
}

function describe({ laws, margin }: Fitting, work: readonly Point[]): Fit {
  const names = [...new Set(laws.map(({ law }) => law))].sort(compareLaws);
  const hasExponent = work.length >= 3 && !(names.length > 0 && powerOf(names[0]) === Infinity);
  const line = hasExponent ? upperSlope(work, Math.log) : null;
  return {
    law: names.length > 1 ? "unclear" : (names.at(0) ?? "none"),
    alsoFits: names.length > 1 ? names : [],
    exponent: line && { value: line.slope, low: line.slope - line.margin, high: line.slope + line.margin },
    curve: names.length === 1 ? laws[0].curve : null,
    range: names.length > 0 ? { curves: laws.map(({ curve }) => curve), margin } : null,
  };
}

/** The laws that fit, as in "n", "n or n log n" or "n to n^2". */
export function describeLaws({ law, alsoFits }: Pick<Fit, "law" | "alsoFits">): string {
  const laws = [law, ...alsoFits].filter((each) => each !== "unclear").sort(compareLaws);
  return laws.length <= 2 ? laws.join(" or ") : `${laws[0]} to ${laws[laws.length - 1]}`;
}

/** Weighted counting: the sum, over the solutions, of the product of their literals' weights. */
import { InputError } from "../../common/errors.js";
import { type Diagram, TERMINALS, topDown } from "../runtime/diagram.js";
import { plus, type Scaled, scaled, times, toNumber } from "./scaled.js";

/** What it means when a path skips a level: in a BDD the variable has either value, and in a ZDD it is false. */
export type Skipped = "either" | "false";

export type Weights<T> = readonly [whenFalse: T, whenTrue: T];

interface Arithmetic<T> {
  zero: T;
  one: T;
  plus(a: T, b: T): T;
  times(a: T, b: T): T;
}

const EXACT: Arithmetic<bigint> = { zero: 0n, one: 1n, plus: (a, b) => a + b, times: (a, b) => a * b };
const SCALED: Arithmetic<Scaled> = { zero: scaled(0), one: scaled(1), plus, times };
const SMALLEST_FULL_DOUBLE = 2 ** -1022;

export function isWeights(value: unknown): boolean {
  return (
    Array.isArray(value) && value.length === 2 && value.every((one) => typeof one === "bigint" || Number.isFinite(one))
  );
}

export function weightedCount(
  diagram: Diagram,
  weights: ReadonlyMap<number, Weights<number | bigint>>,
  skipped: Skipped = "either",
): number | bigint {
  const kinds = new Set([...weights.values()].flat().map((weight) => typeof weight));
  if (kinds.size > 1) throw new InputError("give all weights as numbers, or all as bigints");
  const atLevels = diagram.variableAt.map((variable) => weights.get(variable) ?? [1, 1]);
  if (kinds.has("bigint"))
    return sum(
      diagram,
      atLevels.map(([low, high]) => [BigInt(low), BigInt(high)]),
      EXACT,
      skipped,
    );

  const total = sum(
    diagram,
    atLevels.map(([low, high]) => [scaled(Number(low)), scaled(Number(high))]),
    SCALED,
    skipped,
  );
  const result = toNumber(total);
  if (Number.isFinite(result) && (total.mantissa === 0 || Math.abs(result) >= SMALLEST_FULL_DOUBLE)) return result;
  throw new InputError("the weighted count is outside the range of a number; scale the weights to bigints");
}

/**
 * Works from the bottom level up. A node's sum is updated to its latest parent's level, so that the weights of
 * skipped levels are multiplied in only once.
 */
function sum<T>(diagram: Diagram, weights: readonly Weights<T>[], arithmetic: Arithmetic<T>, skipped: Skipped): T {
  const { root, levels, lows, highs } = diagram;
  const skip = rangeProducts(
    weights.map(([low, high]) => (skipped === "either" ? arithmetic.plus(low, high) : low)),
    arithmetic,
  );
  const parents = new Uint32Array(levels.length);
  for (let node = TERMINALS; node < levels.length; node++)
    for (const child of [lows[node], highs[node]]) parents[child]++;
  const sums = Array.from(levels, (_, node) => (node === 1 ? arithmetic.one : arithmetic.zero));
  const carriedTo = levels.slice();

  const carry = (node: number, level: number): T => {
    if (node === 0) return arithmetic.zero;
    const value = level === carriedTo[node] ? sums[node] : arithmetic.times(sums[node], skip(level, carriedTo[node]));
    carriedTo[node] = level;
    sums[node] = --parents[node] === 0 ? arithmetic.zero : value;
    return value;
  };
  for (const node of topDown(diagram).reverse()) {
    const [low, high] = weights[levels[node]];
    const below = levels[node] + 1;
    sums[node] = arithmetic.plus(
      arithmetic.times(low, carry(lows[node], below)),
      arithmetic.times(high, carry(highs[node], below)),
    );
  }
  return carry(root, 0);
}

/** The product of `factors` from one index up to another, from a tree of products. Dividing would fail on a zero. */
function rangeProducts<T>(factors: readonly T[], arithmetic: Arithmetic<T>): (from: number, to: number) => T {
  const size = factors.length;
  const tree = [...factors, ...factors];
  for (let i = size - 1; i > 0; i--) tree[i] = arithmetic.times(tree[2 * i], tree[2 * i + 1]);
  return (from, to) => {
    let product = arithmetic.one;
    for (let left = from + size, right = to + size; left < right; left >>= 1, right >>= 1) {
      if (left & 1) product = arithmetic.times(product, tree[left++]);
      if (right & 1) product = arithmetic.times(product, tree[--right]);
    }
    return product;
  };
}

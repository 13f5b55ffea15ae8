/** Exact counts: of the solutions, of their weights, and of those in which each variable is true. */
import { type Fraction, gcd, lowestTerms } from "../cnf/fraction.js";
import type { Graph } from "./graph.js";

export type Weights = ReadonlyMap<number, readonly [ifFalse: Fraction, ifTrue: Fraction]>;

export function count(graph: Graph): bigint {
  return sumUp(graph, Array<bigint>(graph.literalCount).fill(1n), false)[graph.root];
}

/** Each variable's two weights are put over one denominator, which leaves a count in whole numbers. */
export function weightedCount(graph: Graph, weights: Weights): Fraction {
  const numerators = Array<bigint>(graph.literalCount).fill(1n);
  const denominators: bigint[] = [];
  for (const [variable, [ifFalse, ifTrue]] of weights) {
    const common = (ifFalse.denominator / gcd(ifFalse.denominator, ifTrue.denominator)) * ifTrue.denominator;
    numerators[2 * variable] = ifTrue.numerator * (common / ifTrue.denominator);
    numerators[2 * variable + 1] = ifFalse.numerator * (common / ifFalse.denominator);
    denominators.push(common);
  }
  return lowestTerms(sumUp(graph, numerators, false)[graph.root], denominators);
}

/** For each variable, the solutions in which it is true. One pass up and one down give them all. */
export function trueCounts(graph: Graph): bigint[] {
  const { literalCount, root, isOr, starts, children } = graph;
  const counts = sumUp(graph, Array<bigint>(literalCount).fill(1n), true);
  // For each node, the solutions of the whole formula that use it.
  const uses = counts.map(() => 0n);
  uses[root] = counts[root];
  for (let node = root; node >= literalCount; node--) {
    if (uses[node] === 0n) continue;
    const contexts = isOr[node] ? uses[node] / counts[node] : 0n;
    for (let edge = starts[node]; edge < starts[node + 1]; edge++) {
      uses[children[edge]] += isOr[node] ? contexts * counts[children[edge]] : uses[node];
    }
    uses[node] = counts[node] = 0n;
  }
  return Array.from({ length: literalCount / 2 }, (_, variable) => uses[2 * variable]);
}

/** A count may have as many bits as there are variables, so each is dropped after its last use unless all are kept. */
function sumUp({ literalCount, root, isOr, starts, children }: Graph, literals: bigint[], keepAll: boolean): bigint[] {
  const lastEdges = new Int32Array(isOr.length).fill(-1);
  if (!keepAll) for (let edge = 0; edge < children.length; edge++) lastEdges[children[edge]] = edge;
  const isUnweighted = literals.every((weight) => weight === 1n);
  const values = literals;
  const factors: bigint[] = [];
  for (let node = literalCount; node <= root; node++) {
    let sum = 0n;
    factors.length = 0;
    for (let edge = starts[node]; edge < starts[node + 1]; edge++) {
      const child = children[edge];
      if (isOr[node]) sum += values[child];
      else if (child >= literalCount || !isUnweighted) factors.push(values[child]);
      if (lastEdges[child] === edge) values[child] = 0n;
    }
    values.push(isOr[node] ? sum : product(factors, 0, factors.length));
  }
  return values;
}

/** Multiplying many factors one by one would take quadratic time. */
function product(factors: readonly bigint[], from: number, to: number): bigint {
  if (to - from < 2) return from < to ? factors[from] : 1n;
  const middle = (from + to) >> 1;
  return product(factors, from, middle) * product(factors, middle, to);
}

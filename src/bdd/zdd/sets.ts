/** Lists a ZDD's sets. Each is one path to the terminal 1, and has the variables whose high edges the path takes. */
import { InputError } from "../../common/errors.js";
import { BinaryHeap } from "../binary-heap.js";
import { type Nodes, TERMINALS } from "../runtime/diagram.js";

export interface Family extends Nodes {
  variableAt: readonly number[];
}

export interface CostedSet {
  set: number[];
  cost: number;
}

/** A list that shares its tail with the other paths that began alike. */
type Chosen = { variable: number; earlier: Chosen } | null;

/** The start of a path, from the root as far as `node`. */
interface Path {
  node: number;
  chosen: Chosen;
}

export function* listSets({ root, levels, lows, highs, variableAt }: Family): Generator<number[], void> {
  const paths: Path[] = root === 0 ? [] : [{ node: root, chosen: null }];
  for (let path = paths.pop(); path; path = paths.pop()) {
    let { node, chosen } = path;
    // No high edge leads to the terminal 0, so following them always ends in a set.
    for (; node >= TERMINALS; node = highs[node]) {
      if (lows[node] !== 0) paths.push({ node: lows[node], chosen });
      chosen = { variable: variableAt[levels[node]], earlier: chosen };
    }
    yield toSet(chosen);
  }
}

export function listSetsByCost(family: Family, costs: ReadonlyMap<number, number>): Generator<CostedSet, void> {
  const costOf = (variable: number): number => costs.get(variable) ?? 0;
  // An infinite sum would look the same as a path with no set.
  if (!Number.isFinite(family.variableAt.reduce((total, variable) => total + Math.abs(costOf(variable)), 0))) {
    throw new InputError("the costs add up to more than a number can hold; scale them down");
  }
  return searchBestFirst(family, costOf);
}

/** Each set is the cheapest end of a waiting path. The turns that it does not take wait in their turn. */
function* searchBestFirst(family: Family, costOf: (variable: number) => number): Generator<CostedSet, void> {
  const { root, levels, lows, highs, variableAt } = family;
  const costAt = variableAt.map(costOf);
  const leastCosts = new Float64Array(levels.length);
  leastCosts[0] = Infinity;
  const lowCost = (node: number): number => leastCosts[lows[node]];
  const highCost = (node: number): number => leastCosts[highs[node]] + costAt[levels[node]];
  for (let node = TERMINALS; node < levels.length; node++) leastCosts[node] = Math.min(lowCost(node), highCost(node));

  /** `extraCost` is how much more than the cheapest of all sets a path's cheapest end costs. */
  const waiting = new BinaryHeap<Path & { extraCost: number }>((a, b) => a.extraCost < b.extraCost);
  if (root !== 0) waiting.push({ node: root, chosen: null, extraCost: 0 });
  for (let first = waiting.pop(); first; first = waiting.pop()) {
    let path: Path = first;
    while (path.node >= TERMINALS) {
      const { node, chosen } = path;
      const low = { node: lows[node], chosen };
      const high = { node: highs[node], chosen: { variable: variableAt[levels[node]], earlier: chosen } };
      const [taken, other] = highCost(node) <= lowCost(node) ? [high, low] : [low, high];
      const extraCost = first.extraCost + Math.abs(highCost(node) - lowCost(node));
      if (other.node !== 0) waiting.push({ ...other, extraCost });
      path = taken;
    }
    const set = toSet(path.chosen);
    yield { set, cost: set.reduce((total, variable) => total + costOf(variable), 0) };
  }
}

function toSet(chosen: Chosen): number[] {
  const set: number[] = [];
  for (let link = chosen; link; link = link.earlier) set.push(link.variable);
  return set.sort((a, b) => a - b);
}

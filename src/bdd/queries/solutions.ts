/** A solution is a value for each variable of a diagram, at the index that `solutionIndexAt` gives. */
import { InputError } from "../../common/errors.js";
import { type Diagram, TERMINALS } from "../runtime/diagram.js";

export interface Cheapest {
  solution: boolean[];
  cost: number;
}

/** Follows one path down. `choose` gets each level's node, or undefined where the path skips the level. */
export function walk(diagram: Diagram, choose: (node: number | undefined, level: number) => boolean): boolean[] {
  const { root, levels, lows, highs, solutionIndexAt } = diagram;
  const values = Array<boolean>(solutionIndexAt.length).fill(false);
  for (let level = 0, node = root; level < solutionIndexAt.length; level++) {
    const tested = levels[node] === level;
    values[solutionIndexAt[level]] = choose(tested ? node : undefined, level);
    if (tested) node = values[solutionIndexAt[level]] ? highs[node] : lows[node];
  }
  return values;
}

/** In lexicographic order: each solution flips the last false that can be true, then prefers false below it. */
export function* solutions(diagram: Diagram): Generator<boolean[], void> {
  const { root, lows, highs, solutionIndexAt } = diagram;
  if (root === 0) return;
  let previous: boolean[] = [];
  for (let flipLevel = -1; ;) {
    let nextFlipLevel = -1;
    previous = walk(diagram, (node, level) => {
      const mustBeTrue = node !== undefined && lows[node] === 0;
      const value = level < flipLevel ? previous[solutionIndexAt[level]] : level === flipLevel || mustBeTrue;
      if (!value && (node === undefined || highs[node] !== 0)) nextFlipLevel = level;
      return value;
    });
    yield [...previous];
    if (nextFlipLevel < 0) return;
    flipLevel = nextFlipLevel;
  }
}

/** `costs` are paid by the variables that are true. A variable that a path skips takes its cheaper value. */
export function cheapest(diagram: Diagram, costs: ReadonlyMap<number, number>): Cheapest | null {
  const { root, levels, lows, highs, variableAt, solutionIndexAt } = diagram;
  if (root === 0) return null;
  const costAt = variableAt.map((variable) => costs.get(variable) ?? 0);
  // An infinite sum would look the same as a path with no solution.
  if (!Number.isFinite(costAt.reduce((total, cost) => total + Math.abs(cost), 0))) {
    throw new InputError("the costs add up to more than a number can hold; scale them down");
  }
  /** The least that a node's solutions pay beyond every variable's cheaper value. */
  const extraCosts = new Float64Array(levels.length);
  extraCosts[0] = Infinity;
  const lowExtraCost = (node: number): number => extraCosts[lows[node]] + Math.max(0, -costAt[levels[node]]);
  const highExtraCost = (node: number): number => extraCosts[highs[node]] + Math.max(0, costAt[levels[node]]);
  for (let node = TERMINALS; node < levels.length; node++)
    extraCosts[node] = Math.min(lowExtraCost(node), highExtraCost(node));

  const solution = walk(diagram, (node, level) =>
    node === undefined ? costAt[level] < 0 : highExtraCost(node) < lowExtraCost(node),
  );
  return {
    solution,
    cost: costAt.reduce((total, cost, level) => (solution[solutionIndexAt[level]] ? total + cost : total), 0),
  };
}

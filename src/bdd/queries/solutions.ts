/** A solution is a value for each variable of a diagram, at that variable's slot. */
import { InputError } from "../../common/errors.js";
import { type Diagram, TERMINALS } from "../runtime/diagram.js";

export interface Cheapest {
  solution: boolean[];
  cost: number;
}

/** Follows one path down. `choose` gets each level's node, or undefined where the path skips the level. */
export function walk(diagram: Diagram, choose: (node: number | undefined, level: number) => boolean): boolean[] {
  const { root, levels, lows, highs, slotAt } = diagram;
  const values = Array<boolean>(slotAt.length).fill(false);
  for (let level = 0, node = root; level < slotAt.length; level++) {
    const tested = levels[node] === level;
    values[slotAt[level]] = choose(tested ? node : undefined, level);
    if (tested) node = values[slotAt[level]] ? highs[node] : lows[node];
  }
  return values;
}

/** Counts upwards: each solution turns the last false that may be true, and takes the least way on from there. */
export function* solutions(diagram: Diagram): Generator<boolean[], void> {
  const { root, lows, highs, slotAt } = diagram;
  if (root === 0) return;
  let previous: boolean[] = [];
  for (let turn = -1; ;) {
    let nextTurn = -1;
    previous = walk(diagram, (node, level) => {
      const mustBeTrue = node !== undefined && lows[node] === 0;
      const value = level < turn ? previous[slotAt[level]] : level === turn || mustBeTrue;
      if (!value && (node === undefined || highs[node] !== 0)) nextTurn = level;
      return value;
    });
    yield [...previous];
    if (nextTurn < 0) return;
    turn = nextTurn;
  }
}

/** `costs` are paid by the variables that are true. A variable that a path skips takes its cheaper value. */
export function cheapest(diagram: Diagram, costs: ReadonlyMap<number, number>): Cheapest | null {
  const { root, levels, lows, highs, variableAt, slotAt } = diagram;
  if (root === 0) return null;
  const costAt = variableAt.map((variable) => costs.get(variable) ?? 0);
  // An infinite sum would look the same as a path with no solution.
  if (!Number.isFinite(costAt.reduce((total, cost) => total + Math.abs(cost), 0))) {
    throw new InputError("the costs add up to more than a number can hold; scale them down");
  }
  /** The least that a node's solutions pay beyond every variable's cheaper value. */
  const regrets = new Float64Array(levels.length);
  regrets[0] = Infinity;
  const lowRegret = (node: number): number => regrets[lows[node]] + Math.max(0, -costAt[levels[node]]);
  const highRegret = (node: number): number => regrets[highs[node]] + Math.max(0, costAt[levels[node]]);
  for (let node = TERMINALS; node < levels.length; node++) regrets[node] = Math.min(lowRegret(node), highRegret(node));

  const solution = walk(diagram, (node, level) =>
    node === undefined ? costAt[level] < 0 : highRegret(node) < lowRegret(node),
  );
  return { solution, cost: costAt.reduce((total, cost, level) => (solution[slotAt[level]] ? total + cost : total), 0) };
}

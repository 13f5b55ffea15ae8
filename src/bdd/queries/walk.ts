/** Ways for a program to read a diagram's structure. Both work on a copy, so the manager may be used meanwhile. */
import { type Diagram, TERMINALS } from "../runtime/diagram.js";

/** A conjunction of literals. It is a table, so `restrict` takes it. */
export type Cube = [variable: number, value: boolean][];

export function fold<T>(
  { root, levels, lows, highs, variableAt }: Diagram,
  atTerminal: (value: boolean) => T,
  atNode: (variable: number, low: T, high: T) => T,
): T {
  const results = [atTerminal(false), atTerminal(true)];
  for (let node = TERMINALS; node < levels.length; node++) {
    results.push(atNode(variableAt[levels[node]], results[lows[node]], results[highs[node]]));
  }
  return results[root];
}

/** One cube for each path to true, low edges first. */
export function* cubes({ root, levels, lows, highs, variableAt }: Diagram): Generator<Cube, void> {
  const path: { node: number; value: boolean }[] = [];
  for (let node = root; ;) {
    for (; node >= TERMINALS; node = lows[node]) path.push({ node, value: false });
    if (node === 1) yield path.map((step) => [variableAt[levels[step.node]], step.value]);
    while (path.at(-1)?.value) path.pop();
    const turn = path.at(-1);
    if (!turn) return;
    turn.value = true;
    node = highs[turn.node];
  }
}

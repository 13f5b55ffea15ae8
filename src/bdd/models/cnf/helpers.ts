import { restore, type SavedNode } from "../../formats/saved-diagram.js";
import type { Bdd } from "../../runtime/bdd.js";
import { TERMINALS } from "../../runtime/diagram.js";
import type { Limits } from "../../runtime/manager.js";

/** Quantifies the variables after the named ones. A manager cannot lose variables, so the result is in a new one. */
export function withoutHelpers(f: Bdd, names: string[], limits: Limits): Bdd {
  const helpers = f.manager.order.filter((variable) => variable >= names.length);
  if (helpers.length === 0) return f;
  const { root, levels, lows, highs, variableAt } = f.exists(helpers).diagram(names.keys());
  const nodes = new Map<number, SavedNode>();
  for (let node = TERMINALS; node < levels.length; node++) {
    nodes.set(node, { number: node, variable: variableAt[levels[node]], low: lows[node], high: highs[node] });
  }
  const levelOf = names.map(() => 0);
  variableAt.forEach((variable, level) => (levelOf[variable] = level));
  const terminals = new Map([false, true].entries());
  return restore({ names, levels: levelOf, terminals, nodes, roots: [root] }, limits)[0];
}

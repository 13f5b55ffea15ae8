/** A saved diagram as plain data, whatever its format, and how it becomes functions again. */
import { InputError } from "../../common/errors.js";
import { formatCount } from "../../common/format.js";
import type { Bdd } from "../runtime/bdd.js";
import { type Limits, Manager } from "../runtime/manager.js";
import { distinctNames, type Line, lineError } from "./lines.js";

export const MAX_SAVED_NODES = 2_000_000;
export const MAX_ID = 2 ** 32;

export interface SavedNode {
  /** The number of its line in the file. */
  number: number;
  variable: number;
  /** The children's ids. A negative id stands for the negation of that node. */
  low: number;
  high: number;
}

export interface SavedDiagram {
  /** Each variable's level. */
  levels: number[];
  /** Where a file has names, it names at least the variables that its nodes test. */
  names?: (string | undefined)[];
  terminals: Map<number, boolean>;
  nodes: Map<number, SavedNode>;
  roots: number[];
}

/** The manager to load into, or the limits of a new one that takes the file's variables and order. */
export type Destination = Manager | Limits;

export function checkSavable(nodes: number, action: "save" | "load" = "save"): void {
  if (nodes <= MAX_SAVED_NODES) return;
  throw new InputError(`the diagram is too big to ${action}: the limit is ${formatCount(MAX_SAVED_NODES)} nodes`);
}

export function checkNewId(
  { nodes, terminals }: Pick<SavedDiagram, "nodes" | "terminals">,
  line: Line,
  id: number,
): void {
  if (nodes.has(id) || terminals.has(id)) throw lineError(line, `node ${id} is defined twice`);
}

/** Every child must exist and lie below its parent, which also rules out cycles. */
export function checkChildren({ levels, terminals, nodes }: Omit<SavedDiagram, "roots">): void {
  for (const node of nodes.values()) {
    for (const id of [Math.abs(node.low), Math.abs(node.high)]) {
      if (terminals.has(id)) continue;
      const child = nodes.get(id);
      if (!child) throw lineError(node, `there is no node ${id} in the file`);
      if (levels[child.variable] <= levels[node.variable]) {
        throw lineError(node, `node ${id} is a child of this node, but is not below it in the file's order`);
      }
    }
  }
}

export function restore(saved: SavedDiagram, destination: Destination): Bdd[] {
  const { levels, terminals, nodes, roots } = saved;
  const { manager, variables } = prepareManager(saved, destination);
  const deepestFirst = [...nodes].sort(([, a], [, b]) => levels[b.variable] - levels[a.variable]);
  return manager.scope(() => {
    const built = new Map([...terminals].map(([id, value]) => [id, value ? manager.true : manager.false]));
    const functionOf = (id: number): Bdd => (id < 0 ? functionOf(-id).not() : (built.get(id) as Bdd));
    for (const [id, { variable, low, high }] of deepestFirst) {
      const f = manager.scope(() => manager.variable(variables[variable]).ite(functionOf(high), functionOf(low)));
      built.set(id, f);
    }
    // Two roots may be one node, and each needs a handle of its own.
    return roots.map((id) => functionOf(id).and(manager.true));
  });
}

type SavedVariables = Pick<SavedDiagram, "levels" | "names">;

/** The manager to load into, and its variable for each of the file's. */
export function prepareManager(
  saved: SavedVariables,
  destination: Destination,
): { manager: Manager; variables: (number | string)[] } {
  if (destination instanceof Manager) return { manager: destination, variables: matchVariables(saved, destination) };
  return { manager: managerFor(saved, destination), variables: [...saved.levels.keys()] };
}

function managerFor({ levels, names }: SavedVariables, limits: Limits): Manager {
  const variables = names ? distinctNames(names, (variable) => `x${variable}`) : levels.length;
  const manager = new Manager({ ...limits, variables });
  manager.setOrder([...levels.keys()].sort((a, b) => levels[a] - levels[b]));
  return manager;
}

/** The manager's variable for each of the file's: by name if the file has names, else by number. Adds those missing. */
function matchVariables({ levels, names }: SavedVariables, manager: Manager): (number | string)[] {
  if (!names) {
    manager.addVariables(Math.max(0, levels.length - manager.variableCount));
    return [...levels.keys()];
  }
  const known = new Set(manager.order.map((variable) => manager.nameOf(variable)));
  const distinct = distinctNames(names, (variable) => `x${variable}`);
  const missing = [...levels.keys()].filter((variable) => names[variable] && !known.has(distinct[variable]));
  manager.addVariables(missing.sort((a, b) => levels[a] - levels[b]).map((variable) => distinct[variable]));
  return distinct;
}

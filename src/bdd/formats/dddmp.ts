/** DDDMP, the format of CUDD's `Dddmp_cuddBddStore`. It is saved as text, and loaded as text or binary. */
import { InputError, quote } from "../../common/errors.js";
import { plural } from "../../common/format.js";
import { Bdd } from "../runtime/bdd.js";
import { TERMINALS } from "../runtime/diagram.js";
import { toList } from "../../common/arguments.js";
import { readBinaryNodes } from "./dddmp-binary.js";
import { encodeName, Header } from "./dddmp-header.js";
import { type Line, lineError, linesOf, parseInteger, wordsOf } from "./lines.js";
import {
  checkChildren,
  checkNewId,
  checkSavable,
  type Destination,
  MAX_ID,
  MAX_SAVED_NODES,
  restore,
  type SavedDiagram,
} from "./saved-diagram.js";

/** The `.varinfo` under which a node has no extra word. Kinds 0 to 3 add one, which only repeats the header. */
const NO_EXTRA = 4;
const TERMINAL_VALUES = new Map(Object.entries({ 1: true, T: true, 0: false, F: false }));

/** Saves one function, or several of one manager, with the variables' names and order. */
export function saveDddmp(functions: Bdd | Iterable<Bdd>): string {
  const roots = functions instanceof Bdd ? [functions] : toList("Bdds", functions);
  if (roots.length === 0 || roots.some((f) => !(f instanceof Bdd) || f.manager !== roots[0].manager)) {
    throw new InputError("give one or more Bdds, all of one manager");
  }
  const { manager } = roots[0];
  const { order } = manager;
  const tested = new Set(roots.flatMap((f) => f.support()));
  const support = order
    .map((variable, level) => ({ variable, level }))
    .filter(({ variable }) => tested.has(variable))
    .map((entry, place) => ({ ...entry, place }))
    .sort((a, b) => a.variable - b.variable);
  const atLevel = new Map(support.map(({ variable, level, place }) => [level, `${variable} ${place}`]));
  const ids = new Map<string, number>();
  const rootIds = roots.map((f) => numberNodes(f, atLevel, ids));
  const name = (variable: number): string => encodeName(manager.nameOf(variable));
  const field = (key: string, values: (string | number)[]): string => [key, ...values].join(" ");
  return [
    ".ver DDDMP-2.0\n.mode A\n.varinfo 0",
    `.nnodes ${ids.size + 1}\n.nvars ${order.length}\n.nsuppvars ${support.length}`,
    field(
      ".suppvarnames",
      support.map(({ variable }) => name(variable)),
    ),
    field(".orderedvarnames", order.map(name)),
    field(
      ".ids",
      support.map(({ variable }) => variable),
    ),
    field(
      ".permids",
      support.map(({ level }) => level),
    ),
    `.nroots ${roots.length}`,
    field(".rootids", rootIds),
    ".nodes\n1 T 1 0 0",
    ...[...ids].map(([node, id]) => `${id} ${node}`),
    ".end\n",
  ].join("\n");
}

/** Adds f's nodes to `ids` in CUDD's form: node 1 is true, a minus sign negates, and a high edge never has one. */
function numberNodes(f: Bdd, atLevel: Map<number, string>, ids: Map<string, number>): number {
  const { root, levels, lows, highs } = f.diagram();
  const edges = [-1, 1];
  for (let node = TERMINALS; node < levels.length; node++) {
    const sign = Math.sign(edges[highs[node]]);
    const text = [atLevel.get(levels[node]), sign * edges[highs[node]], sign * edges[lows[node]]].join(" ");
    const id = ids.get(text) ?? ids.size + 2;
    ids.set(text, id);
    checkSavable(ids.size);
    edges.push(sign * id);
  }
  return edges[root];
}

/**
 * Returns one function for each root. Variables are matched by name if the file has names, else by number.
 * A binary file must be given as bytes.
 */
export function loadDddmp(file: string | Uint8Array, destination: Destination = {}): Bdd[] {
  return restore(parseDddmp(file), destination);
}

function parseDddmp(file: string | Uint8Array): SavedDiagram {
  const lines = linesOf(file instanceof Uint8Array ? new TextDecoder().decode(file) : file);
  const header = new Header(lines);
  const { support, ...variables } = header.variables();
  const nodeCount = header.number(".nnodes", 1, MAX_SAVED_NODES + TERMINALS);
  const roots = header.numbers(".rootids", header.number(".nroots", 1, MAX_SAVED_NODES), -MAX_ID, MAX_ID);
  const saved: SavedDiagram = { ...variables, terminals: new Map(), nodes: new Map(), roots };
  if (!header.isBinary()) {
    addTextNodes(saved, lines, header, nodeCount, support);
  } else if (file instanceof Uint8Array) {
    Object.assign(saved, readBinaryNodes(file, { nodeCount, support, line: header.line(".nodes").number }));
  } else {
    throw lineError(header.line(".mode"), "binary DDDMP (.mode B) must be given as bytes, not as text");
  }
  checkChildren(saved);
  const missingRoot = roots.map(Math.abs).find((id) => !saved.nodes.has(id) && !saved.terminals.has(id));
  if (missingRoot !== undefined)
    throw lineError(header.line(".rootids"), `there is no node ${missingRoot} in the file`);
  return saved;
}

function addTextNodes(
  saved: SavedDiagram,
  lines: Iterator<Line, undefined>,
  header: Header,
  nodeCount: number,
  support: number[],
): void {
  const hasExtra = header.number(".varinfo", 0, NO_EXTRA) !== NO_EXTRA;
  const announced = `.nnodes announces ${plural(nodeCount, "node")}`;
  for (let count = 0; count < nodeCount; count++) {
    const line = lines.next().value;
    if (!line || isEnd(line)) throw lineError(header.line(".nnodes"), `${announced}, but the file has ${count}`);
    addNode(saved, line, support, hasExtra);
  }
  const end = lines.next().value;
  if (!end) throw new InputError("the file has no .end line; it may have been cut short");
  const surplus = isEnd(end) ? lines.next().value : end;
  if (surplus) throw lineError(surplus, `${announced}, but the file goes on`);
}

function isEnd(line: Line): boolean {
  return line.text.toLowerCase() === ".end";
}

function addNode(saved: SavedDiagram, line: Line, support: number[], hasExtra: boolean): void {
  const words = wordsOf(line.text);
  if (words.length !== (hasExtra ? 5 : 4)) {
    throw lineError(line, `a node is its id, ${hasExtra ? "a label, " : ""}its variable, high child and low child`);
  }
  const id = parseInteger(line, "a node's id", words[0], 1, MAX_ID);
  checkNewId(saved, line, id);
  const [high, low] = words.slice(-2).map((word) => parseInteger(line, "a child", word, -MAX_ID, MAX_ID));
  const content = words[words.length - 3];
  if (high === 0 && low === 0) {
    const value = TERMINAL_VALUES.get(content.toUpperCase());
    if (value === undefined) throw lineError(line, `a BDD's terminal is 0 or 1, not ${quote(content)}`);
    saved.terminals.set(id, value);
  } else {
    const place = parseInteger(line, "the variable's place in the support", content, 0, support.length - 1);
    saved.nodes.set(id, { number: line.number, variable: support[place], low, high });
  }
}

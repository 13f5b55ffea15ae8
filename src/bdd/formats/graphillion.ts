/**
 * The text that Graphillion's `dump` writes and `load` reads. Each line is a node: its id, its element, and its low and
 * high children. Elements count from 1, children come first, the root comes last, and a line with a dot ends the file.
 */
import { InputError } from "../../common/errors.js";
import { BinaryHeap } from "../binary-heap.js";
import { TERMINALS, topDown } from "../runtime/diagram.js";
import { Zdd } from "../zdd/zdd.js";
import { type Line, lineError, linesOf, MAX_FILE_VARIABLES, parseInteger, wordsOf } from "./lines.js";
import { checkSavable, type Destination, MAX_SAVED_NODES, prepareManager, type SavedNode } from "./saved-diagram.js";

/** The family with no set, and the family of the empty set. */
const TERMINAL_NAMES = ["B", "T"];

/** The nodes are numbered in the file's order, after the two terminals. */
interface SavedFamily {
  nodes: SavedNode[];
  root: number;
}

/** Keeps the variables' numbers, but not their names. */
export function saveGraphillion(family: Zdd): string {
  Zdd.check(family);
  const diagram = family.diagram();
  const { root, levels, lows, highs, variableAt } = diagram;
  checkSavable(levels.length - TERMINALS);
  const id = (node: number): string => TERMINAL_NAMES[node] ?? String(node);
  const lines = Array.from(
    topDown(diagram).reverse(),
    (node) => `${node} ${variableAt[levels[node]] + 1} ${id(lows[node])} ${id(highs[node])}`,
  );
  return `${root < TERMINALS ? id(root) : lines.join("\n")}\n.\n`;
}

/** The file's element k is variable k − 1. */
export function loadGraphillion(text: string, destination: Destination = {}): Zdd {
  const { nodes, root } = parseGraphillion(text);
  const { manager } = prepareManager({ levels: findLevels(nodes) }, destination);
  return manager.scope(() => {
    const built = [manager.family([]), manager.family([[]])];
    // Unlike `manager.node`, this works in a manager with any order.
    for (const { variable, low, high } of nodes) {
      built.push(manager.scope(() => built[low].union(built[high].toggle(variable))));
    }
    return built[root];
  });
}

function parseGraphillion(text: string): SavedFamily {
  const lines = linesOf(text);
  const nextLine = (): Line => {
    const line = lines.next().value;
    if (!line) throw new InputError("the file ends before its last line, which is a dot");
    return line;
  };
  let line = nextLine();
  const terminal = TERMINAL_NAMES.indexOf(line.text);
  const nodes: SavedNode[] = [];
  if (terminal >= 0) {
    line = nextLine();
    if (line.text !== ".") throw lineError(line, `only a dot may follow ${TERMINAL_NAMES[terminal]}`);
  } else {
    const nodeOfId = new Map<number, number>();
    do {
      if (nodes.length === MAX_SAVED_NODES) checkSavable(nodes.length + 1, "load");
      nodes.push(parseNode(line, nodeOfId));
      line = nextLine();
    } while (line.text !== ".");
  }
  const extra = lines.next().value;
  if (extra) throw lineError(extra, "there is more after the dot that ends the family");
  checkAllUsed(nodes);
  return { nodes, root: terminal >= 0 ? terminal : TERMINALS + nodes.length - 1 };
}

/** Also adds the node's id to `nodeOfId`. */
function parseNode(line: Line, nodeOfId: Map<number, number>): SavedNode {
  const words = wordsOf(line.text);
  if (words.length !== 4) throw lineError(line, "a node is an id, an element and two children, as in 2 1 B T");
  const parseId = (word: string): number => parseInteger(line, "an id", word, 0, Number.MAX_SAFE_INTEGER);
  const id = parseId(words[0]);
  if (nodeOfId.has(id)) throw lineError(line, `node ${id} is defined twice`);
  const variable = parseInteger(line, "an element", words[1], 1, MAX_FILE_VARIABLES) - 1;
  const [low, high] = words.slice(2).map((word) => {
    const child = TERMINAL_NAMES.includes(word) ? TERMINAL_NAMES.indexOf(word) : nodeOfId.get(parseId(word));
    if (child === undefined) throw lineError(line, `there is no node ${word} before this line`);
    return child;
  });
  if (high === 0) throw lineError(line, "the high child of a ZDD's node cannot be B");
  nodeOfId.set(id, TERMINALS + nodeOfId.size);
  return { number: line.number, variable, low, high };
}

/** The format has no count or checksum, so a node without a parent is the only trace of some lost lines. */
function checkAllUsed(nodes: readonly SavedNode[]): void {
  const isUsed = new Uint8Array(TERMINALS + nodes.length);
  for (const { low, high } of nodes) isUsed[low] = isUsed[high] = 1;
  const unused = nodes.slice(0, -1).find((_, i) => !isUsed[TERMINALS + i]);
  if (unused) throw lineError(unused, "no later node uses this one, so the file is damaged");
}

/** Each variable's level in an order that puts parents above their children, and otherwise prefers low numbers. */
function findLevels(nodes: readonly SavedNode[]): number[] {
  const count = nodes.reduce((most, { variable }) => Math.max(most, variable + 1), 0);
  const below = Array.from({ length: count }, (): number[] => []);
  const parentsLeft = new Uint32Array(count);
  for (const { variable, low, high } of nodes) {
    for (const child of [low, high]) {
      if (child < TERMINALS) continue;
      below[variable].push(nodes[child - TERMINALS].variable);
      parentsLeft[nodes[child - TERMINALS].variable]++;
    }
  }
  const ready = new BinaryHeap<number>((a, b) => a < b);
  for (const variable of below.keys()) if (parentsLeft[variable] === 0) ready.push(variable);
  const levels = Array<number>(count).fill(0);
  for (let level = 0; level < count; level++) {
    const variable = ready.pop();
    if (variable === undefined) throw new InputError("the file's nodes follow no one order of the elements");
    levels[variable] = level;
    for (const child of below[variable]) if (--parentsLeft[child] === 0) ready.push(child);
  }
  return levels;
}

/** The text that BuDDy's `bdd_save` writes and `bdd_load` reads. */
import { InputError } from "../../common/errors.js";
import { plural } from "../../common/format.js";
import { Bdd } from "../runtime/bdd.js";
import { TERMINALS } from "../runtime/diagram.js";
import { type Line, lineError, linesOf, MAX_FILE_VARIABLES, parseInteger, wordsOf } from "./lines.js";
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

/** Keeps the variables' numbers and order, but not their names. A constant keeps no variables at all. */
export function saveBuddy(f: Bdd): string {
  Bdd.check(f);
  if (f.isTrue || f.isFalse) return `0 0 ${Number(f.isTrue)}\n`;
  const { levels, lows, highs, variableAt } = f.diagram();
  checkSavable(levels.length - TERMINALS);
  const levelOf = new Uint32Array(variableAt.length);
  variableAt.forEach((variable, level) => (levelOf[variable] = level));
  const lines = [`${levels.length - TERMINALS} ${levelOf.length}`, levelOf.join(" ")];
  for (let node = TERMINALS; node < levels.length; node++) {
    lines.push(`${node} ${variableAt[levels[node]]} ${lows[node]} ${highs[node]}`);
  }
  return `${lines.join("\n")}\n`;
}

/** Variables are matched by number. */
export function loadBuddy(text: string, destination: Destination = {}): Bdd {
  return restore(parseBuddy(text), destination)[0];
}

function parseBuddy(text: string): SavedDiagram {
  const lines = linesOf(text);
  const header = lines.next().value;
  if (!header) throw new InputError("the file is empty");
  const words = wordsOf(header.text);
  const nodeCount = parseInteger(header, "the number of nodes", words[0], 0, MAX_SAVED_NODES);
  const variableCount = parseInteger(header, "the number of variables", words[1], 0, MAX_FILE_VARIABLES);
  const isConstant = nodeCount === 0 && variableCount === 0;
  if (words.length > (isConstant ? 3 : 2) || (nodeCount === 0 && !isConstant)) {
    throw lineError(header, 'a BuDDy file starts with its numbers of nodes and variables, or is "0 0 0" or "0 0 1".');
  }
  const saved: SavedDiagram = {
    levels: isConstant ? [] : parseLevels(lines.next().value ?? { ...header, text: "" }, variableCount),
    terminals: new Map([false, true].entries()),
    nodes: new Map(),
    roots: [],
  };
  const announced = `the header announces ${plural(nodeCount, "node")}`;
  for (const line of lines) {
    if (saved.nodes.size === nodeCount) throw lineError(line, `${announced}, but the file goes on`);
    addNode(saved, line);
  }
  if (saved.nodes.size < nodeCount) throw lineError(header, `${announced}, but the file has ${saved.nodes.size}`);
  checkChildren(saved);
  return { ...saved, roots: [isConstant ? parseInteger(header, "the constant", words[2], 0, 1) : rootOf(saved)] };
}

function parseLevels(line: Line, count: number): number[] {
  const levels = wordsOf(line.text).map((word) => parseInteger(line, "a level", word, 0, count - 1));
  if (levels.length === count && new Set(levels).size === count) return levels;
  throw lineError(line, `expected a different level for each of ${plural(count, "variable")}`);
}

function addNode(saved: SavedDiagram, line: Line): void {
  const words = wordsOf(line.text);
  if (words.length !== 4) throw lineError(line, "a node is four numbers: its id, variable, low child and high child");
  const id = parseInteger(line, "a node's id", words[0], TERMINALS, MAX_ID);
  checkNewId(saved, line, id);
  saved.nodes.set(id, {
    number: line.number,
    variable: parseInteger(line, "the variable", words[1], 0, saved.levels.length - 1),
    low: parseInteger(line, "the low child", words[2], 0, MAX_ID),
    high: parseInteger(line, "the high child", words[3], 0, MAX_ID),
  });
}

/** The one node with no parent. BuDDy writes it last, but a sorted file need not. */
function rootOf({ nodes }: SavedDiagram): number {
  const children = new Set<number>();
  for (const { low, high } of nodes.values()) children.add(low).add(high);
  const [[id, node], other] = [...nodes].filter(([candidate]) => !children.has(candidate));
  if (other) throw lineError(node, `nodes ${id} and ${other[0]} both have no parent, but a BuDDy file has one root`);
  return id;
}

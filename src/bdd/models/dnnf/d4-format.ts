/**
 * The d4 compiler's form of a graph. "o 1 0" declares node 1 as an or, and "a", "t" and "f" are and, true and false.
 * "1 2 -3 4 0" is an edge from node 1 to node 2, on which the literals −3 and 4 hold. The first node is the root.
 */
import { InputError, quote } from "../../../common/errors.js";
import { formatCount } from "../../../common/format.js";
import { type Line, lineError, linesOf, MAX_FILE_VARIABLES, parseInteger, wordsOf } from "../../formats/lines.js";
import { indexOfLiteral, literalAtIndex } from "../cnf/literals.js";
import { childrenOf, type Graph, GraphBuilder } from "./graph.js";
import { difference, VariableCollector, type VariableSet } from "./variable-set.js";

interface Edge {
  target: number;
  literals: number[];
}

interface FileNode {
  kind: string;
  lineNumber: number;
  edges: Edge[];
  /** How many edges lead to it. */
  uses: number;
}

/** A node of the file as a node of the graph, with the variables below it. */
interface Part {
  node: number;
  variables: VariableSet;
}

/** What the commands read. */
const MAX_CHARACTERS = 100_000_000;
/** Each edge of an or is compared with every other. d4 itself writes two. */
const MAX_OR_EDGES = 1000;
const MAX_SMOOTHED_VARIABLES = 50_000_000;
const TRUE_NODE = 2;

/** Readers number the nodes as they come, and take no comments. An and's literals go on each edge that leads to it. */
export function formatD4(graph: Graph): string {
  const { literalCount, isOr } = graph;
  const lines = ["o 1 0", `t ${TRUE_NODE} 0`];
  const numbers = new Map<number, number>();
  const innerChildren = (node: number): Uint32Array => childrenOf(graph, node).filter((child) => child >= literalCount);
  const targetOf = (node: number): number => {
    if (node < literalCount || (!isOr[node] && innerChildren(node).length === 0)) return TRUE_NODE;
    if (!numbers.has(node)) {
      numbers.set(node, TRUE_NODE + 1 + numbers.size);
      lines.push(`${node === literalCount ? "f" : isOr[node] ? "o" : "a"} ${numbers.get(node)} 0`);
    }
    return numbers.get(node) as number;
  };
  let characters = 0;
  const addEdge = (from: number, node: number): void => {
    const literals = (node < literalCount ? [node] : isOr[node] ? [] : [...childrenOf(graph, node)])
      .filter((child) => child < literalCount)
      .map(literalAtIndex);
    const line = [from, targetOf(node), ...literals, 0].join(" ");
    lines.push(line);
    characters += line.length + 1;
    if (characters + 12 * numbers.size <= MAX_CHARACTERS) return;
    throw new InputError(`the graph is too large to save: it needs over ${formatCount(MAX_CHARACTERS)} bytes`);
  };
  addEdge(1, graph.root);
  for (const [node, number] of numbers) {
    for (const child of isOr[node] ? childrenOf(graph, node) : innerChildren(node)) addEdge(number, child);
  }
  return `${lines.join("\n")}\n`;
}

/** What `formatD4` wrote has every variable on every branch, so it needs none of the costly sets of variables. */
export function parseSavedD4(text: string, variableCount: number): Graph {
  const { nodes } = readNodes(text, variableCount);
  const builder = new GraphBuilder(2 * variableCount);
  const copies = new Map<number, number>();
  let root = builder.false;
  for (const number of childrenFirst(nodes)) {
    const { kind, edges } = nodes.get(number) as FileNode;
    const branches = edges.map(({ target, literals }) => [...literals, copies.get(target) as number]);
    const isAnd = kind === "a" || kind === "t";
    root = isAnd ? builder.and(branches.flat()) : builder.or(branches.map((branch) => builder.and(branch)));
    copies.set(number, root);
  }
  return builder.finish(root);
}

/**
 * The graph is over `variableCount` variables, or without that over those up to the highest that the file has.
 * A file whose counts could be wrong is refused: an and must join parts with no variable in common, and any two edges
 * of an or must have opposite literals.
 */
export function parseD4(text: string, variableCount?: number): Graph {
  const { nodes, highest } = readNodes(text, variableCount ?? MAX_FILE_VARIABLES);
  const count = variableCount ?? highest;
  const builder = new GraphBuilder(2 * count);
  const freeNodes = new Map<number, number>();
  const collector = new VariableCollector(count);
  let added = 0;
  /** The conjunction of these nodes, with both values of each variable of `all` that they lack. */
  const smoothed = (operands: number[], variables: VariableSet, all: VariableSet): number => {
    const lacking = difference(all, variables);
    if ((added += lacking.length) > MAX_SMOOTHED_VARIABLES) {
      const limit = formatCount(MAX_SMOOTHED_VARIABLES);
      throw new InputError(`its branches leave out over ${limit} variables in all; give the CNF file instead`);
    }
    for (const variable of lacking) {
      if (!freeNodes.has(variable)) freeNodes.set(variable, builder.or([2 * variable, 2 * variable + 1]));
      operands.push(freeNodes.get(variable) as number);
    }
    return builder.and(operands);
  };
  const parts = new Map<number, Part>();
  const order = childrenFirst(nodes);
  for (const number of order) {
    const { kind, lineNumber, edges } = nodes.get(number) as FileNode;
    const refusal = (reason: string): InputError => lineError({ number: lineNumber }, `node ${number} ${reason}`);
    const conjoin = (joined: Edge[]): { operands: number[]; variables: VariableSet } => {
      const operands: number[] = [];
      for (const { target, literals } of joined) {
        const { node, variables } = parts.get(target) as Part;
        if (--(nodes.get(target) as FileNode).uses === 0) parts.delete(target);
        const areNew = collector.addAll(variables) && literals.every((literal) => collector.add(literal >> 1));
        if (!areNew) throw refusal("joins parts that share a variable, so this is not a d-DNNF");
        for (const literal of literals) operands.push(literal);
        operands.push(node);
      }
      return { operands, variables: collector.take() };
    };
    if (kind === "a" || kind === "t") {
      const { operands, variables } = conjoin(edges);
      parts.set(number, { node: builder.and(operands), variables });
      continue;
    }
    const solvable = edges.filter(({ target }) => parts.get(target)?.node !== builder.false);
    if (solvable.length > MAX_OR_EDGES) throw refusal(`is an or of more than ${formatCount(MAX_OR_EDGES)} edges`);
    if (!areExclusive(solvable)) {
      throw refusal("has two edges without opposite literals, so a solution might be counted twice");
    }
    const branches = solvable.map((edge) => conjoin([edge]));
    for (const { variables } of branches) collector.addAll(variables);
    const all = collector.take();
    const node = builder.or(branches.map(({ operands, variables }) => smoothed(operands, variables, all)));
    parts.set(number, { node, variables: all });
  }
  const root = parts.get(order[order.length - 1]) as Part;
  for (let variable = 0; variable < count; variable++) collector.add(variable);
  return builder.finish(smoothed([root.node], root.variables, collector.take()));
}

function readNodes(text: string, maxVariables: number): { nodes: Map<number, FileNode>; highest: number } {
  const nodes = new Map<number, FileNode>();
  let highest = 0;
  const numberIn = (line: Line, word: string): number => parseInteger(line, "a node's number", word, 1, 2 ** 31);
  const declared = (line: Line, word: string): FileNode => {
    const node = nodes.get(numberIn(line, word));
    if (!node) throw lineError(line, `node ${word} has not been declared`);
    return node;
  };
  for (const line of linesOf(text)) {
    if (/^[c#]/i.test(line.text)) continue;
    const words = wordsOf(line.text.toLowerCase());
    if (words.pop() !== "0" || words.length < 2) {
      throw lineError(line, `${quote(line.text)} is neither a node, as in "o 1 0", nor an edge, as in "1 2 -3 0"`);
    }
    const [first, second, ...rest] = words;
    if (/^[aoft]$/.test(first) && rest.length === 0) {
      if (nodes.has(numberIn(line, second))) throw lineError(line, `node ${second} is declared twice`);
      nodes.set(numberIn(line, second), { kind: first, lineNumber: line.number, edges: [], uses: 0 });
      continue;
    }
    const { kind, edges } = declared(line, first);
    declared(line, second).uses++;
    if ("tf".includes(kind)) throw lineError(line, `node ${first} is a constant, and can have no edge`);
    const literals = rest.map((word) => parseInteger(line, "a literal", word, -maxVariables, maxVariables));
    if (literals.includes(0)) throw lineError(line, "only the last number of an edge can be 0");
    for (const literal of literals) highest = Math.max(highest, Math.abs(literal));
    edges.push({ target: Number(second), literals: literals.map(indexOfLiteral) });
  }
  return { nodes, highest };
}

/** All the nodes, with the root last. */
function childrenFirst(nodes: Map<number, FileNode>): number[] {
  const [root] = nodes.keys();
  const finished = new Set<number>();
  const onPath = new Set([root]);
  const path = [{ number: root, nextEdge: 0 }];
  for (let top = path.at(-1); top; top = path.at(-1)) {
    const { kind, edges, lineNumber } = nodes.get(top.number) as FileNode;
    const line = { number: lineNumber };
    if (edges.length === 0 && "ao".includes(kind)) {
      throw lineError(line, `node ${top.number} has no edge; is the file cut short?`);
    }
    const target = edges.at(top.nextEdge++)?.target;
    if (target === undefined) {
      finished.add(top.number);
      onPath.delete(top.number);
      path.pop();
    } else if (onPath.has(target)) throw lineError(line, `node ${top.number} is on a cycle`);
    else if (!finished.has(target)) {
      onPath.add(target);
      path.push({ number: target, nextEdge: 0 });
    }
  }
  for (const [number, { kind, lineNumber }] of nodes) {
    if (finished.has(number) || "tf".includes(kind)) continue;
    throw lineError({ number: lineNumber }, `no edge leads to node ${number}; is the file cut short?`);
  }
  return [...finished];
}

function areExclusive(edges: readonly Edge[]): boolean {
  return edges.every(({ literals }, i) => {
    const held = new Set(literals);
    return edges.slice(i + 1).every((other) => other.literals.some((literal) => held.has(literal ^ 1)));
  });
}

import { InputError } from "../../common/errors.js";
import { formatCount } from "../../common/format.js";
import { Bdd } from "../runtime/bdd.js";
import { TERMINALS } from "../runtime/diagram.js";
import { Zdd } from "../zdd/zdd.js";

const MAX_DRAWN_NODES = 300;
const MAX_LABEL = 60;

/** Graphviz source for the textbook picture: a row for each level, dashed low edges and square terminals. */
export function toDot(f: Bdd | Zdd): string {
  if (!(f instanceof Zdd)) Bdd.check(f);
  const { root, levels, lows, highs, variableAt } = f.diagram();
  const nodeCount = levels.length - TERMINALS;
  if (nodeCount > MAX_DRAWN_NODES) {
    throw new InputError(
      `the diagram has ${formatCount(nodeCount)} nodes, too many to read; a drawing can have ${MAX_DRAWN_NODES}`,
    );
  }
  // A terminal is drawn only if a path ends there.
  const reached = new Set([root, ...lows.subarray(TERMINALS), ...highs.subarray(TERMINALS)]);
  const nodes = [...levels.keys()].filter((node) => reached.has(node));
  const rows = [...new Set(nodes.map((node) => levels[node]))].sort((a, b) => a - b);
  const names = rows.slice(0, -1).map((level) => f.manager.nameOf(variableAt[level]));
  const rowOf = (node: number): number => rows.indexOf(levels[node]);
  const declare = (node: number): string =>
    node < TERMINALS
      ? `n${node} [label="${node}", shape=square, width=0.4, height=0.4];`
      : `n${node} [label="${label(names[rowOf(node)])}"];`;
  const edge = (node: number, child: number, style: string): string =>
    `n${node} -> n${child} [style=${style}, minlen=${rowOf(child) - rowOf(node)}];`;
  const shape = names.every((name) => name.length <= 3) ? "circle, fixedsize=true" : "ellipse";
  const inner = nodes.filter((node) => node >= TERMINALS).reverse();
  const members = rows.map((level) => nodes.filter((node) => levels[node] === level));
  const statements = [
    "graph [ranksep=0.4, nodesep=0.35];",
    `node [shape=${shape}, width=0.5, height=0.5, margin=0.04, fontname="Helvetica", fontsize=12];`,
    "edge [arrowsize=0.6];",
    ...members.map((row) => `{ rank=same; ${row.map(declare).join(" ")} }`),
    ...inner.flatMap((node) => [edge(node, lows[node], "dashed"), edge(node, highs[node], "solid")]),
    // Invisible edges keep the rows in order, even where no real edge joins them.
    ...members.slice(1).map((row, above) => `n${members[above][0]} -> n${row[0]} [style=invis, weight=0];`),
  ];
  return `digraph bdd {\n${statements.map((statement) => `  ${statement}\n`).join("")}}\n`;
}

/** Graphviz reads backslashes and HTML entities in a label, and XML cannot hold control characters. */
function label(name: string): string {
  const characters = [...name.replace(/[\p{Cc}\p{Cs}\uFFFE\uFFFF]/gu, "\uFFFD")];
  const shown = characters.length > MAX_LABEL ? [...characters.slice(0, MAX_LABEL - 1), "…"] : characters;
  return shown.join("").replace(/["\\]/g, "\\$&").replaceAll("&", "&amp;");
}

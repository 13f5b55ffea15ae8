/** Graphviz places the nodes and routes the edges. It sees only numbers, never a user's names. */
import { instance } from "@viz-js/viz";
import { expose } from "comlink";
import { type Nodes, TERMINALS } from "../../../src/bdd/runtime/internal.js";

export type Point = [x: number, y: number];

export interface Layout {
  width: number;
  height: number;
  rows: { level: number; y: number }[];
  places: Map<number, Point>;
  /** `curve` is a start and then three points for each cubic piece. */
  edges: { node: number; value: number; curve: Point[] }[];
  /** In a large diagram, an edge to a terminal ends beside its node, at a digit. Drawn out, these would hide the rest. */
  stubs: { terminal: number; at: Point }[];
}

interface GraphvizJson {
  objects: { name: string; pos?: string }[];
  edges?: { id?: string; pos?: string }[];
}

/** With more variables than this, a level without nodes gets no row. */
const MAX_LEVELS_IN_FULL = 24;
const MAX_NODES_WITH_TERMINALS = 24;
const MARGIN = { x: 46, y: 40 };
const POINTS_PER_INCH = 72;
const STUB = { x: 25, y: 27 };

function toDot({ levels, lows, highs }: Nodes, drawn: number[], rows: number[], sumWidth: number): string {
  const edge = (node: number, child: number, value: number): string =>
    drawn.includes(child) ? `n${node} -> n${child} [id="${node} ${value}"]` : "";
  const members = (level: number): string[] => drawn.filter((node) => levels[node] === level).map((node) => `n${node}`);
  const inner = drawn.filter((node) => node >= TERMINALS).reverse();
  const gap = Math.max(drawn[0] < TERMINALS ? 0.28 : 0.45, sumWidth / POINTS_PER_INCH);
  return `digraph {
    graph [ranksep=0.36, nodesep=${gap}, nslimit=4]
    node [shape=circle, fixedsize=true, width=0.5, height=0.5, label=""]
    edge [dir=none]
    ${rows.map((level) => `{ rank=same; r${level} [shape=box, width=0.01]; ${members(level).join("; ")} }`).join("\n")}
    ${rows.map((level) => `r${level}`).join(" -> ")} [style=invis]
    ${inner.flatMap((node) => [edge(node, lows[node], 0), edge(node, highs[node], 1)]).join("\n")}
  }`;
}

function pointsOf(pos = ""): Point[] {
  return pos.split(" ").map((pair) => pair.split(",").map(Number) as Point);
}

const graphviz = instance();

/** Leaves `sumWidth` free to the right of each node, where its sum is written. */
async function layOut(nodes: Nodes, sumWidth: number): Promise<Layout> {
  const { root, levels, lows, highs } = nodes;
  const hasStubs = levels.length - TERMINALS > MAX_NODES_WITH_TERMINALS;
  const drawn = root < TERMINALS ? [root] : [...levels.keys()].slice(hasStubs ? TERMINALS : 0);
  const rows =
    levels[0] <= MAX_LEVELS_IN_FULL ? [...Array(levels[0] + 1).keys()] : [...new Set(levels)].sort((a, b) => a - b);
  const json = (await graphviz).renderJSON(toDot(nodes, drawn, rows, sumWidth)) as GraphvizJson;
  const positions = new Map(json.objects.map(({ name, pos }) => [name, pointsOf(pos)[0]]));
  const at = (name: string): Point => positions.get(name) as Point;
  const edges = (json.edges ?? []).filter(({ id }) => id);

  const xs = [...drawn.map((node) => at(`n${node}`)), ...edges.flatMap(({ pos }) => pointsOf(pos))].map(([x]) => x);
  const [left, right] = [Math.min, Math.max].map((extreme) => xs.reduce((a, b) => extreme(a, b)));
  const top = at(`r${rows[0]}`)[1];
  // Graphviz's y runs upward.
  const place = ([x, y]: Point): Point => [x - left + MARGIN.x, top - y + MARGIN.y];
  const layout: Layout = {
    width: right - left + MARGIN.x + Math.max(MARGIN.x, MARGIN.x / 2 + sumWidth),
    height: place(at(`r${levels[0]}`))[1] + (hasStubs ? 0 : MARGIN.y),
    rows: rows.map((level) => ({ level, y: place(at(`r${level}`))[1] })),
    places: new Map(drawn.map((node) => [node, place(at(`n${node}`))])),
    edges: edges.map(({ id = "", pos }) => {
      const [node, value] = id.split(" ").map(Number);
      return { node, value, curve: pointsOf(pos).map(place) };
    }),
    stubs: [],
  };
  for (const [node, [x, y]] of hasStubs ? layout.places : []) {
    for (const [value, terminal] of [lows[node], highs[node]].entries()) {
      if (terminal >= TERMINALS) continue;
      const end: Point = [value ? x + STUB.x : x - STUB.x, y + STUB.y];
      layout.edges.push({ node, value, curve: [[x, y], [x, y], end, end] });
      layout.stubs.push({ terminal, at: end });
    }
  }
  return layout;
}

const api = { layOut };

export type LayoutApi = typeof api;
expose(api);

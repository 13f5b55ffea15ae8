import { type Edge, FALSE, TRUE } from "./edge.js";
import type { Kernel } from "./load-kernel.js";

/**
 * A copy of one function as the textbook draws it, without complement edges. Nodes 0 and 1 are the terminals,
 * and children come before parents, so a question about the function is one loop with no recursion.
 */
export interface Nodes {
  root: number;
  levels: Uint32Array;
  lows: Uint32Array;
  highs: Uint32Array;
}

export interface Diagram extends Nodes {
  variableAt: readonly number[];
  /** For each level, its variable's index in a solution. */
  solutionIndexAt: readonly number[];
}

export const TERMINALS = 2;

/** The inner nodes, level by level from the root. */
export function topDown({ levels }: Nodes): Uint32Array {
  // A counting sort. The terminals' level is the deepest.
  const starts = new Uint32Array(levels[0] + 1);
  for (let node = TERMINALS; node < levels.length; node++) starts[levels[node] + 1]++;
  for (let level = 1; level < starts.length; level++) starts[level] += starts[level - 1];
  const sorted = new Uint32Array(levels.length - TERMINALS);
  for (let node = TERMINALS; node < levels.length; node++) sorted[starts[levels[node]]++] = node;
  return sorted;
}

export class DiagramReader {
  readonly #kernel: Kernel;
  /** Each edge's node in the diagram being read. All zero between reads, so a small read stays cheap. */
  #nodeOfEdge = new Uint32Array(0);

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
  }

  read(root: Edge, terminalLevel: number): Nodes {
    const kernel = this.#kernel;
    const edgeCount = 2 * kernel.nodeCount();
    if (this.#nodeOfEdge.length < edgeCount) this.#nodeOfEdge = new Uint32Array(Math.ceil(1.5 * edgeCount));
    const nodeOfEdge = this.#nodeOfEdge;
    nodeOfEdge[TRUE] = 1;
    const edges = this.#numberEdges(root);
    const diagram = {
      root: nodeOfEdge[root],
      levels: edges.map((edge) => (edge > TRUE ? kernel.level(edge) : terminalLevel)),
      lows: edges.map((edge) => nodeOfEdge[kernel.low(edge)]),
      highs: edges.map((edge) => nodeOfEdge[kernel.high(edge)]),
    };
    for (const edge of edges) nodeOfEdge[edge] = 0;
    return diagram;
  }

  /** Numbers the edges under `root`, children first, and returns them in that order. */
  #numberEdges(root: Edge): Uint32Array {
    const nodeOfEdge = this.#nodeOfEdge;
    const isNew = (edge: Edge): boolean => edge > TRUE && nodeOfEdge[edge] === 0;
    let edges = Uint32Array.of(FALSE, TRUE);
    let count = TERMINALS;
    const path = isNew(root) ? [root] : [];
    while (path.length > 0) {
      const edge = path[path.length - 1];
      let child = this.#kernel.low(edge);
      if (!isNew(child)) child = this.#kernel.high(edge);
      if (isNew(child)) {
        path.push(child);
        continue;
      }
      if (count === edges.length) edges = doubled(edges);
      nodeOfEdge[edge] = count;
      edges[count++] = edge;
      path.pop();
    }
    return edges.subarray(0, count);
  }
}

function doubled(array: Uint32Array): Uint32Array<ArrayBuffer> {
  const larger = new Uint32Array(2 * array.length);
  larger.set(array);
  return larger;
}

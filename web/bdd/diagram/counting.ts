/** The count of a diagram's solutions, with every step of its working kept. */
import { type Nodes, TERMINALS, topDown } from "../../../src/bdd/runtime/internal.js";

export interface Branch {
  child: number;
  /** The levels that it passes over start here. Each is free, and doubles the count. */
  firstSkipped: number;
  skipped: number;
  count: bigint;
}

export interface Counting {
  /** The inner nodes, bottom up. */
  sequence: number[];
  /** For each node, the solutions over its own level and those below. */
  counts: bigint[];
  /** For each inner node, its branches for 0 and for 1. */
  branches: Branch[][];
  /** The edge into the root, whose count is the whole diagram's. */
  entry: Branch;
}

export function countInSteps(nodes: Nodes): Counting {
  const { root, levels, lows, highs } = nodes;
  const sequence = [...topDown(nodes)].sort((a, b) => levels[b] - levels[a]);
  const counts = [0n, 1n];
  const branches: Branch[][] = [];
  const branch = (firstSkipped: number, child: number): Branch => {
    const skipped = levels[child] - firstSkipped;
    return { child, firstSkipped, skipped, count: counts[child] << BigInt(skipped) };
  };
  for (const node of sequence) {
    const low = branch(levels[node] + 1, lows[node]);
    const high = branch(levels[node] + 1, highs[node]);
    branches[node] = [low, high];
    counts[node] = low.count + high.count;
  }
  return { sequence, counts, branches, entry: branch(0, root) };
}

/** Inner nodes are numbered in the order in which they are counted. */
export function nodeName({ sequence }: Counting, node: number): string {
  return node < TERMINALS ? `terminal ${node}` : `node ${sequence.indexOf(node) + 1}`;
}

/** Exact counts of a ZDD's sets. */
import { type Nodes, TERMINALS } from "../runtime/diagram.js";

/** The counts for the sizes from `smallest` up. Leaving out the smaller sizes keeps a family of large sets cheap. */
interface SizeCounts {
  smallest: number;
  counts: bigint[];
}

export function countSets(nodes: Nodes): bigint {
  return foldUpwards<bigint>(nodes, 0n, 1n, (low, high) => low + high);
}

export function countSetsBySize(nodes: Nodes): bigint[] {
  const none = { smallest: 0, counts: [] };
  const onlyEmptySet = { smallest: 0, counts: [1n] };
  const { smallest, counts } = foldUpwards<SizeCounts>(nodes, none, onlyEmptySet, (low, high) =>
    add(low, { smallest: high.smallest + 1, counts: high.counts }),
  );
  return Array<bigint>(smallest).fill(0n).concat(counts);
}

function add(a: SizeCounts, b: SizeCounts): SizeCounts {
  if (a.counts.length === 0) return b;
  const smallest = Math.min(a.smallest, b.smallest);
  const end = Math.max(a.smallest + a.counts.length, b.smallest + b.counts.length);
  const counts = Array<bigint>(end - smallest).fill(0n);
  for (let i = 0; i < a.counts.length; i++) counts[a.smallest - smallest + i] = a.counts[i];
  for (let i = 0; i < b.counts.length; i++) counts[b.smallest - smallest + i] += b.counts[i];
  return { smallest, counts };
}

/** Gives each node a value made from its children's. Values can be large, so each is dropped after its last use. */
function foldUpwards<T>({ root, lows, highs }: Nodes, empty: T, base: T, combine: (low: T, high: T) => T): T {
  const lastParent = new Uint32Array(lows.length);
  for (let node = TERMINALS; node < lows.length; node++) lastParent[lows[node]] = lastParent[highs[node]] = node;
  const values = [empty, base];
  for (let node = TERMINALS; node < lows.length; node++) {
    values.push(combine(values[lows[node]], values[highs[node]]));
    if (lastParent[lows[node]] === node) values[lows[node]] = empty;
    if (lastParent[highs[node]] === node) values[highs[node]] = empty;
  }
  return values[root];
}

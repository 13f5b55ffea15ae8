/** Which literals can hold. This needs no counts, and answers for 32 choices at once, one in each bit of a word. */
import type { Graph } from "./graph.js";

/** `allowed` says for each literal which choices permit it. Returns for each literal which have a solution with it. */
export function possibleLiterals(graph: Graph, allowed?: Int32Array): Int32Array {
  const { literalCount, root, isOr, starts, children } = graph;
  const solvable = new Int32Array(isOr.length).fill(~0);
  if (allowed) solvable.set(allowed);
  for (let node = literalCount; node <= root; node++) {
    let any = 0;
    let all = ~0;
    for (let edge = starts[node]; edge < starts[node + 1]; edge++) {
      any |= solvable[children[edge]];
      all &= solvable[children[edge]];
    }
    solvable[node] = isOr[node] ? any : all;
  }
  const used = new Int32Array(isOr.length);
  used[root] = solvable[root];
  for (let node = root; node >= literalCount; node--) {
    for (let edge = starts[node]; edge < starts[node + 1]; edge++) {
      used[children[edge]] |= used[node] & solvable[children[edge]];
    }
  }
  return used.subarray(0, literalCount);
}

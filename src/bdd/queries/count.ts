import { type Nodes, TERMINALS } from "../runtime/diagram.js";

/** A node's count is the sum of its children's, each doubled for every level that its edge skips. */
export function countSolutions({ root, levels, lows, highs }: Nodes): bigint {
  // A count may have as many bits as there are levels, so each is dropped after its last use.
  const lastParent = new Uint32Array(levels.length);
  for (let node = TERMINALS; node < levels.length; node++) lastParent[lows[node]] = lastParent[highs[node]] = node;
  const counts = [0n, 1n];
  const placeOf = new Uint32Array(levels.length);
  placeOf[1] = 1;
  const freePlaces: number[] = [];

  const through = (parent: number, child: number): bigint => {
    if (lastParent[child] === parent) freePlaces.push(placeOf[child]);
    return counts[placeOf[child]] << BigInt(levels[child] - levels[parent] - 1);
  };
  for (let node = TERMINALS; node < levels.length; node++) {
    const count = through(node, lows[node]) + through(node, highs[node]);
    placeOf[node] = freePlaces.pop() ?? counts.length;
    counts[placeOf[node]] = count;
  }
  return counts[placeOf[root]] << BigInt(levels[root]);
}

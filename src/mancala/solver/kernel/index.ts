/** The solver's kernel. Every thread has an instance of its own, over one shared memory. */
import { fillLayer } from "./endgame-fill";
import { HELPED_NODES, LAYER, NODE_BYTES, OPEN, ROOT, STACK_BYTES, STACKS, TARGET } from "./layout";
import { nodesSearched, searchRoot } from "./search";

export { doubleBounds } from "./bounds";
export { mapRows, placeLines } from "./endgame-index";
export { estimateRoot } from "./estimates";
export { randomizeBlocks } from "./network-training";
export { nodesSearched, provenLane } from "./search";
export { train } from "./self-play";

function stackOf(thread: i32): usize {
  return STACKS + thread * STACK_BYTES;
}

export function fill(thread: i32): void {
  fillLayer(stackOf(thread));
}

export function test(thread: i32, nodeLimit: u32): i32 {
  const root = stackOf(thread);
  memory.copy(root, ROOT, NODE_BYTES);
  return searchRoot(root, load<i32>(TARGET), nodeLimit, root + NODE_BYTES);
}

/** A helper's part in a round. What it proves reaches the main thread through the transposition table. */
export function help(thread: i32): void {
  if (load<i32>(LAYER) >= 0) {
    fill(thread);
    return;
  }
  test(thread, u32.MAX_VALUE);
  atomic.store<i32>(OPEN, 0);
  atomic.add<u32>(HELPED_NODES, nodesSearched());
}

/** The null-window search: does a position's value reach a target? It returns a lower bound if so, and an upper bound if not. */
import { Bounds } from "./bounds";
import { Endgame } from "./endgame-index";
import { checkTime } from "./host";
import { FIRST, NEAR_PRIORITY, Ordering } from "./ordering";
import { BUSY, BUSY_BITS, ENDGAME_STONES, ENDS_AT_MAJORITY, HASH, LEAD, MOVE, NODE_BYTES, OPEN, OTHER } from "./layout";
import { PLACE, PRIORITY, ROW_COUNT, SPENT, SURPLUS, THREADS, UNKNOWN } from "./layout";
import { Maths } from "./maths";
import { Node } from "./node";
import { Row } from "./rows";

/** Threads share out the moves of positions that are at least this many stones above the endgame table. */
const MIN_SHARED_HEIGHT = 6;
const NODES_BETWEEN_TIME_CHECKS: u32 = 1 << 16;
const DONE = i32.MIN_VALUE;
const DEFERRED = 4 * FIRST;

let nodes: u32 = 0;
let nodeLimit: u32 = 0;
let bestLane = -1;

export function nodesSearched(): u32 {
  return nodes;
}

/** The move that reached the target in the search that returned last. */
export function provenLane(): i32 {
  return bestLane;
}

export function searchRoot(root: usize, target: i32, limit: u32, stack: usize): i32 {
  nodes = 0;
  nodeLimit = limit;
  Search.locate(root);
  return search(root, target, stack);
}

class Search {
  @inline static mustStop(): bool {
    return nodes >= nodeLimit || !atomic.load<i32>(OPEN);
  }

  @inline static inEndgame(node: usize): bool {
    return Node.stones(node) <= load<i32>(ENDGAME_STONES);
  }

  /** Finds the node's byte in the endgame table, or else its hash and bucket. */
  @inline static locate(node: usize): void {
    let own: u32 = 0;
    let other: u32 = 0;
    for (let lane = 0, ownStones = 0, otherStones = 0, bowls = Row.bowls(); lane < bowls; lane++) {
      ownStones += load<u8>(node + lane);
      otherStones += load<u8>(node + lane, OTHER);
      own += Row.term(lane, ownStones);
      other += Row.term(lane, otherStones);
    }
    if (Search.inEndgame(node)) {
      store<u32>(node, Endgame.line(other) + own, PLACE);
      return;
    }
    let key = <u64>own * <u64>load<u32>(ROW_COUNT) + <u64>other;
    if (load<i32>(ENDS_AT_MAJORITY)) key = (key << 9) | ((<u64>load<u16>(node, LEAD)) & 511);
    const hash = Bounds.hash(key);
    store<u64>(node, hash, HASH);
    store<u32>(node, Bounds.bucket(hash), PLACE);
  }

  @inline static busyFlag(node: usize): usize {
    return BUSY + ((<u32>(load<u64>(node, HASH) >> (64 - BUSY_BITS))) << 2);
  }

  @inline static highestPriority(first: usize, end: usize): usize {
    let chosen = first;
    for (let child = first + NODE_BYTES; child < end; child += NODE_BYTES) {
      chosen = select<usize>(child, chosen, load<i32>(child, PRIORITY) > load<i32>(chosen, PRIORITY));
    }
    return chosen;
  }
}

/** After a move has run over its budget, it and its near rivals get a closer look. What it proved stays in the table. */
function reorder(node: usize, target: i32, postponed: usize, first: usize, end: usize): void {
  const lowest = load<i32>(postponed, PRIORITY) - NEAR_PRIORITY;
  const overrun = Maths.log2(<f32>load<u32>(postponed, SPENT));
  for (let child = first; child < end; child += NODE_BYTES) {
    if (load<i32>(child, PRIORITY) > lowest)
      store<i32>(child, Ordering.priority(node, child, target, overrun, end), PRIORITY);
  }
}

function search(node: usize, target: i32, first: usize): i32 {
  if (Search.mustStop()) return UNKNOWN;
  const nodesBefore = nodes++;
  if (nodes % NODES_BETWEEN_TIME_CHECKS == 0) checkTime();
  let best = -UNKNOWN;
  let lane = -1;

  // 1. Play every move. Those that end the game, or that the stones left decide, need no table.
  let end = first;
  for (let lanes = Node.moves(node); lanes; lanes &= lanes - 1) {
    Node.play(node, ctz(lanes), end);
    let value = Node.finalValue(end);
    if (value == UNKNOWN) {
      const childTarget = Node.targetOf(end, target);
      const stones = Node.stones(end);
      if (childTarget <= stones && childTarget > -stones) {
        Search.locate(end);
        Ordering.begin(end, load<f32>(node, SURPLUS));
        end += NODE_BYTES;
        continue;
      }
      value = childTarget > stones ? stones : -stones;
    }
    best = max(best, Node.toParent(end, value));
    if (best >= target) {
      bestLane = ctz(lanes);
      return best;
    }
  }

  // 2. Prefetch. WebAssembly has no such instruction, but the cache misses of so short a loop overlap.
  for (let child = first; child < end; child += NODE_BYTES) {
    store<i32>(child, load<i8>(load<u32>(child, PLACE)), PRIORITY);
  }

  // 3. Enhanced transposition cutoffs: look every child up before searching any.
  let open = 0;
  for (let child = first; child < end; child += NODE_BYTES) {
    let value = load<i32>(child, PRIORITY);
    if (!Search.inEndgame(child)) {
      const entry = Bounds.find(load<u32>(child, PLACE), load<u64>(child, HASH));
      if (!Bounds.settles(entry, Node.targetOf(child, target))) {
        store<i32>(child, 0, PRIORITY);
        open++;
        continue;
      }
      value = Bounds.value(entry);
    }
    store<i32>(child, DONE, PRIORITY);
    best = max(best, Node.toParent(child, value));
    if (best >= target) {
      bestLane = load<i16>(child, MOVE);
      return best;
    }
  }

  // 4. Order the rest, if there is a choice. The move that reached another target goes first.
  const hash = load<u64>(node, HASH);
  const height = Node.stones(node) - load<i32>(ENDGAME_STONES);
  if (!Search.inEndgame(node)) lane = Bounds.move(Bounds.find(load<u32>(node, PLACE), hash));
  for (let child = first; open > 1 && child < end; child += NODE_BYTES) {
    if (load<i32>(child, PRIORITY) == DONE) continue;
    store<i32>(
      child,
      load<i16>(child, MOVE) == lane ? FIRST : Ordering.priority(node, child, target, 0, end),
      PRIORITY,
    );
  }

  // 5. Search them. As in ABDADA, a later child that another thread is searching is deferred until the others are done.
  const shared = height >= MIN_SHARED_HEIGHT && load<i32>(THREADS) > 1;
  for (let isFirstChild = true; open > 0; isFirstChild = false) {
    const child = Search.highestPriority(first, end);
    if (shared) {
      const priority = load<i32>(child, PRIORITY);
      if (!isFirstChild && priority > -DEFERRED / 2 && load<i32>(Search.busyFlag(child)) == load<i32>(child, HASH)) {
        store<i32>(child, priority - DEFERRED, PRIORITY);
        continue;
      }
      store<i32>(Search.busyFlag(child), load<i32>(child, HASH));
    }
    const childTarget = Node.targetOf(child, target);
    const entry = isFirstChild ? 0 : Bounds.find(load<u32>(child, PLACE), load<u64>(child, HASH));
    const outerLimit = nodeLimit;
    const nodesBeforeChild = nodes;
    if (open > 1) nodeLimit = nodes + Ordering.budget(child, nodeLimit - nodes);
    const value = Bounds.settles(entry, childTarget) ? Bounds.value(entry) : search(child, childTarget, end);
    nodeLimit = outerLimit;
    if (shared) store<i32>(Search.busyFlag(child), 0);
    if (value == UNKNOWN) {
      if (Search.mustStop()) return UNKNOWN;
      store<u32>(child, load<u32>(child, SPENT) + nodes - nodesBeforeChild, SPENT);
      reorder(node, target, child, first, end);
      continue;
    }
    best = max(best, Node.toParent(child, value));
    if (best >= target) {
      bestLane = lane = load<i16>(child, MOVE);
      break;
    }
    store<i32>(child, DONE, PRIORITY);
    open--;
  }
  if (!Search.inEndgame(node))
    Bounds.save(load<u32>(node, PLACE), hash, best, best < target, lane, nodes - nodesBefore);
  return best;
}

/**
 * Sifting (Rudell, 1993): each block in turn, widest first, visits the places in the order and stays where the nodes are
 * fewest. It skips variables that do not interact, and turns back at a lower bound, as CUDD does.
 */
import { Blocks } from "./blocks";
import { poll } from "./host";
import { Interactions } from "./interactions";
import { Words } from "./memory";
import { NodeList, Nodes } from "./nodes";
import { swap } from "./swap";

/** The three bounds are CUDD's defaults. A block turns back when the nodes outgrow the fewest so far by this factor. */
const MAX_GROWTH: f64 = 1.2;
const MAX_BLOCKS_A_PASS: i32 = 1000;
const MAX_SWAPS: u32 = 2_000_000;
/** A unit of work is a node that is swapped, or a pair of variables that is compared. */
const WORK_PER_POLL: u32 = 50_000;
const UP: i32 = -1;
const DOWN: i32 = 1;

export class Order {
  /** The blocks that matter, top first. */
  static blocks: Words = changetype<Words>(0);
  static length: i32 = 0;
  /** Whether the last of equal places is taken. The many passes of automatic sifting then drift across a plateau. */
  static takesTies: bool = false;
}

let swaps: u32 = 0;
let workSincePoll: u32 = 0;
/** The place of the block that is being sifted, and the best that it has had. */
let place: i32 = 0;
let bestPlace: i32 = 0;
let fewestNodes: u32 = 0;

/** `priorities` has a word for each variable. */
export function siftEachBlock(priorities: Words): void {
  for (let i = 0; i < Order.length; i++) priorities[Order.blocks[i]] = Blocks.width(Order.blocks[i]);
  for (let sifted = 0; sifted < min(Order.length, MAX_BLOCKS_A_PASS) && swaps < MAX_SWAPS; sifted++) {
    let widest = 0;
    for (let i = 1; i < Order.length; i++) {
      if (priorities[Order.blocks[i]] > priorities[Order.blocks[widest]]) widest = i;
    }
    priorities[Order.blocks[widest]] = 0;
    siftFrom(widest);
  }
}

function siftFrom(start: i32): void {
  place = bestPlace = start;
  fewestNodes = Nodes.count;
  // The nearer end comes first, as that stretch is walked twice.
  const firstDirection = start < Order.length - 1 - start ? UP : DOWN;
  explore(start, firstDirection);
  explore(start, -firstDirection);
  moveTo(bestPlace);
}

/** Moves the block on from `start`, for as long as a better place may lie ahead. */
function explore(start: i32, direction: i32): void {
  const block = Order.blocks[place];
  // Only the nodes of interacting variables ahead can vanish, and on the way up also the block's own.
  let removable: u32 = 0;
  for (let ahead = start + direction; ahead >= 0 && ahead < Order.length; ahead += direction) {
    removable += Blocks.interactingWidth(block, Order.blocks[ahead]);
    countWork(Blocks.ends[block] - block);
  }
  if (removable == 0) return;
  moveTo(start);

  let fewestOnTheWay = Nodes.count;
  while (removable > 0 && Nodes.count <= MAX_GROWTH * fewestOnTheWay) {
    const lowerBound = Nodes.count - removable - (direction == UP ? Blocks.width(block) : 0);
    if (lowerBound >= fewestNodes) return;
    removable -= Blocks.interactingWidth(block, Order.blocks[place + direction]);
    step(direction);
    fewestOnTheWay = min(fewestOnTheWay, Nodes.count);
    if (Nodes.count < fewestNodes + u32(Order.takesTies)) {
      bestPlace = place;
      fewestNodes = Nodes.count;
    }
  }
}

function moveTo(goal: i32): void {
  while (place != goal) step(goal > place ? DOWN : UP);
}

/** Moves the block past its neighbour. */
function step(direction: i32): void {
  const top = direction == DOWN ? place : place - 1;
  const upperBlock = Order.blocks[top];
  const lowerBlock = Order.blocks[top + 1];
  for (let after = Blocks.ends[upperBlock]; after > upperBlock; after--) {
    const upper = after - 1;
    for (let lower = lowerBlock; lower < Blocks.ends[lowerBlock]; lower++) {
      countWork(1);
      if (!Interactions.between(upper, lower)) continue;
      swap(upper, lower);
      swaps++;
      countWork(NodeList.of(upper).length + NodeList.of(lower).length);
    }
  }
  Order.blocks[top] = lowerBlock;
  Order.blocks[top + 1] = upperBlock;
  place += direction;
}

function countWork(work: u32): void {
  workSincePoll += work;
  if (workSincePoll < WORK_PER_POLL) return;
  workSincePoll = 0;
  poll();
}

/**
 * One sifting, in a memory of its own. The host calls `prepare`, copies the nodes and the roots in, and calls `sift`.
 * The results then stand in their places. A variable is named by the level that it had at the start.
 */
import { Blocks } from "./blocks";
import { Input } from "./input";
import { Interactions } from "./interactions";
import { reserve, Words } from "./memory";
import { Edge, NODE_BYTES, NodeList, Nodes } from "./nodes";
import { Order, siftEachBlock } from "./sift";

const TERMINAL_VARIABLE: u32 = 0xffffffff;
/** Where passes are repeated, another follows one that left less than this share of the nodes. */
const WORTH_REPEATING: f64 = 0.9;

let newOrder: Words = changetype<Words>(0);

export function prepare(levelCount: u32, nodeCount: u32, rootCount: u32): void {
  Input.levelCount = levelCount;
  Input.nodeCount = nodeCount;
  Input.rootCount = rootCount;
  Input.nodes = Words.make(3 * nodeCount);
  Input.roots = Words.make(rootCount);
  newOrder = Words.make(levelCount);
  Order.blocks = Words.make(levelCount);
  Blocks.ends = Words.make(levelCount);
  for (let level: u32 = 0; level < levelCount; level++) Blocks.ends[level] = level + 1;
  NodeList.prepare(levelCount);
}

export function addGroup(firstLevel: u32, size: u32): void {
  Blocks.ends[firstLevel] = firstLevel + size;
}

export function nodesAddress(): usize {
  return changetype<usize>(Input.nodes);
}

export function rootsAddress(): usize {
  return changetype<usize>(Input.roots);
}

/** For each new level, the old one. */
export function orderAddress(): usize {
  return changetype<usize>(newOrder);
}

/** Returns the new number of nodes, with the terminal. If that is the old number, there are no results. */
export function sift(repeat: bool): u32 {
  const scratch = Words.make(max(Input.nodeCount, Input.levelCount));
  Interactions.find(scratch);
  copyIn(scratch);
  for (let block: u32 = 0; block < Input.levelCount; block = Blocks.ends[block]) {
    if (Blocks.matters(block)) Order.blocks[Order.length++] = block;
  }
  Order.takesTies = !repeat;
  let countBefore: u32;
  do {
    countBefore = Nodes.count;
    siftEachBlock(scratch);
  } while (repeat && Nodes.count < WORTH_REPEATING * countBefore);
  if (Nodes.count + 1 < Input.nodeCount) {
    listLevels();
    copyOut();
  }
  return Nodes.count + 1;
}

function copyIn(copies: Words): void {
  copies[0] = u32(reserve(NODE_BYTES));
  Nodes.at(copies[0]).variable = TERMINAL_VARIABLE;
  for (let node: u32 = 1; node < Input.nodeCount; node++) {
    const high = Input.high(node);
    const list = NodeList.of(Input.level(node));
    list.makeRoom(list.length + 1);
    copies[node] = Nodes.make(Input.level(node), copies[Input.low(node) >> 1], copies[high >> 1] | (high & 1));
    list.push(copies[node]);
  }
  for (let i: u32 = 0; i < Input.rootCount; i++) {
    Input.roots[i] = copies[Input.roots[i] >> 1] | (Input.roots[i] & 1);
    Nodes.at(Input.roots[i]).references++;
  }
}

/** A variable that nothing uses yet goes with the block above it, since neighbours in a given order tend to belong together. */
function listLevels(): void {
  let level = listUnused(0, 0);
  for (let i = 0; i < Order.length; i++) {
    const block = Order.blocks[i];
    for (let variable = block; variable < Blocks.ends[block]; variable++) newOrder[level++] = variable;
    level = listUnused(Blocks.ends[block], level);
  }
}

/** Lists the blocks from this one up to the next that matters, and returns the level after them. */
function listUnused(block: u32, level: u32): u32 {
  for (; block < Input.levelCount && !Blocks.matters(block); block = Blocks.ends[block]) {
    for (let variable = block; variable < Blocks.ends[block]; variable++) newOrder[level++] = variable;
  }
  return level;
}

/** From the bottom up. Each node's count of references gives way to its index in the result. */
function copyOut(): void {
  let index: u32 = 1;
  for (let after = Input.levelCount; after > 0; after--) {
    const list = NodeList.of(newOrder[after - 1]);
    for (let i: u32 = 0; i < list.length; i++, index++) {
      const node = Nodes.at(list.get(i));
      node.references = index;
      Input.nodes[3 * index] = after - 1;
      Input.nodes[3 * index + 1] = indexed(node.low);
      Input.nodes[3 * index + 2] = indexed(node.high);
    }
  }
  for (let i: u32 = 0; i < Input.rootCount; i++) Input.roots[i] = indexed(Input.roots[i]);
}

function indexed(edge: Edge): u32 {
  const node = Nodes.at(edge);
  return (node.variable == TERMINAL_VARIABLE ? 0 : node.references << 1) | (edge & 1);
}

/**
 * Drops dead nodes and slides the rest down, keeping their order and so their locality.
 * Children come before parents, so marking is one sweep down and moving is one sweep up.
 */
import { forwardRoots, markRoots } from "./host";
import { Edge, Nodes } from "./nodes";
import { FRAME_BYTES, FRAME_EDGES, Stack } from "./stack";

/** For each block of 32 nodes: a word of marks, then the number of marks in earlier blocks. */
export class Marks {
  static base: usize = 0;

  @inline static bytes(nodes: u32): u32 {
    return ((nodes >> 5) + 1) << 3;
  }

  @inline static block(index: u32): usize {
    return Marks.base + ((index >> 5) << 3);
  }

  @inline static set(edge: Edge): void {
    const block = Marks.block(edge >> 1);
    store<u32>(block, load<u32>(block) | (1 << (edge >> 1)));
  }

  @inline static has(index: u32): bool {
    return ((load<u32>(Marks.block(index)) >> index) & 1) != 0;
  }

  /** Where a marked edge points after the move. */
  @inline static forward(edge: Edge): Edge {
    const block = Marks.block(edge >> 1);
    const earlier = load<u32>(block) & ((1 << (edge >> 1)) - 1);
    return ((load<u32>(block, 4) + popcnt(earlier)) << 1) | (edge & 1);
  }
}

/** Marks what is live, and returns the number of the host's roots. */
export function markLive(): u32 {
  memory.fill(Marks.base, 0, Marks.bytes(Nodes.count));
  Marks.set(0);
  const roots = markRoots();
  for (let frame = Stack.base; frame < Stack.end; frame += FRAME_BYTES) {
    for (let i: u32 = 0; i < FRAME_EDGES; i++) Marks.set(load<u32>(frame + (i << 2)));
  }
  for (let index = Nodes.count - 1; index > 0; index--) {
    if (!Marks.has(index)) continue;
    Marks.set(Nodes.low(index << 1));
    Marks.set(Nodes.high(index << 1));
  }
  return roots;
}

export function markAll(): void {
  memory.fill(Marks.base, 0xff, Marks.bytes(Nodes.count));
  store<u32>(Marks.block(Nodes.count), (1 << Nodes.count) - 1);
}

export function countMarked(): u32 {
  let count: u32 = 0;
  for (let first: u32 = 0; first < Nodes.count; first += 32) count += popcnt(load<u32>(Marks.block(first)));
  return count;
}

/** Moves the marked nodes, and returns how many of them need a slot in the unique table. */
export function compact(): u32 {
  let live: u32 = 0;
  let hashed: u32 = 0;
  for (let first: u32 = 0; first < Nodes.count; first += 32) {
    const block = Marks.block(first);
    store<u32>(block, live, 4);
    for (let marks = load<u32>(block); marks != 0; marks &= marks - 1) {
      const edge = (first + ctz(marks)) << 1;
      const low = Marks.forward(Nodes.low(edge));
      const high = Marks.forward(Nodes.high(edge));
      hashed += u32(Nodes.afterChildren(low, high) < live);
      Nodes.write(live++, Nodes.level(edge), low, high);
    }
  }
  Nodes.count = live;
  forwardRoots();
  for (let frame = Stack.base; frame < Stack.end; frame += FRAME_BYTES) {
    for (let i: u32 = 0; i < FRAME_EDGES; i++) store<u32>(frame + (i << 2), Marks.forward(load<u32>(frame + (i << 2))));
  }
  return hashed;
}

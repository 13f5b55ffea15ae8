/** The kernel's exports. Any call that makes nodes may move them all: only roots and its result stay valid. */
import {
  applyAnd,
  applyAndExists,
  applyConstrain,
  applyExists,
  applyIte,
  applyRename,
  applyRestrict,
  applyXor,
} from "./apply";
import { Marks } from "./compact";
import { Heap, makeRoom } from "./heap";
import { Edge, FALSE, Nodes } from "./nodes";
import { Renaming } from "./rename";
import { Stack } from "./stack";
import { Unique } from "./unique";

export {
  cacheEntries,
  collectNow,
  countLiveNodes,
  initialize,
  prepareToReplaceNodes,
  replaceNodes,
  reserveLevels,
  setSiftThreshold,
  stepCount,
  watchNodes,
} from "./heap";
export * from "./zdd";

export function node(level: u32, low: Edge, high: Edge): Edge {
  Heap.startOperation();
  Stack.push(FALSE, FALSE, FALSE, low, high, FALSE);
  if (Heap.needsRoom()) makeRoom();
  return Unique.node(level, Stack.top().first, Stack.top().second);
}

export function and(f: Edge, g: Edge): Edge {
  Heap.startOperation();
  return applyAnd(f, g);
}

export function xor(f: Edge, g: Edge): Edge {
  Heap.startOperation();
  return applyXor(f, g);
}

export function ite(f: Edge, g: Edge, h: Edge): Edge {
  Heap.startOperation();
  return applyIte(f, g, h);
}

export function exists(f: Edge, cube: Edge): Edge {
  Heap.startOperation();
  return applyExists(f, cube);
}

export function andExists(f: Edge, g: Edge, cube: Edge): Edge {
  Heap.startOperation();
  return applyAndExists(f, g, cube);
}

export function constrain(f: Edge, care: Edge): Edge {
  Heap.startOperation();
  return applyConstrain(f, care);
}

export function restrict(f: Edge, cube: Edge): Edge {
  Heap.startOperation();
  return applyRestrict(f, cube);
}

export function hasRenaming(id: u32): bool {
  return Renaming.id == id;
}

/** Begins a table for `levels` levels from `first` on. The same `id` must always be given with the same moves. */
export function startRenaming(id: u32, first: u32, levels: u32): void {
  Renaming.id = id;
  Renaming.first = first;
  Renaming.levels = levels;
  memory.fill(Renaming.base, 0, levels << 2);
}

export function moveLevel(from: u32, to: u32): void {
  store<u32>(Renaming.entry(from), to - from);
}

/** The result is -1 unless the function's variables keep their order. */
export function rename(f: Edge): i32 {
  Heap.startOperation();
  Renaming.isRunning = true;
  return applyRename(f);
}

export function level(f: Edge): u32 {
  return Nodes.level(f);
}

export function low(f: Edge): Edge {
  return Nodes.low(f);
}

export function high(f: Edge): Edge {
  return Nodes.high(f);
}

export function nodeCount(): u32 {
  return Nodes.count;
}

export function nodesAddress(): usize {
  return Nodes.address(0);
}

export function mark(root: Edge): void {
  Marks.set(root);
}

export function forward(root: Edge): Edge {
  return Marks.forward(root);
}

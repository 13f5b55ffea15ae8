/**
 * When to collect, and how big each table is. Memory holds nodes, marks, unique table, cache, stack, cube list and
 * renaming, in that order. Each collection lays them out anew, so the nodes grow in place over the old tables.
 */
import { Cache, ENTRY_BYTES } from "./cache";
import { compact, markLive, Marks } from "./compact";
import { Cube } from "./cube";
import { collected, outOfMemory, poll } from "./host";
import { FALSE, NODE_BYTES, Nodes, TERMINAL_LEVEL } from "./nodes";
import { Renaming } from "./rename";
import { FRAME_BYTES, Stack } from "./stack";
import { Unique } from "./unique";

const MIN_SPARE_NODES: u32 = 4096;
const MIN_CACHE_ENTRIES: u32 = 1024;
const MIN_FRAMES: u32 = 256;
/** Edges then fit in 29 bits. */
const MAX_NODES: u32 = 1 << 28;
/** Sets the smallest cache for a number of nodes. A small cache fits in the processor's own. */
const NODES_PER_CACHE_ENTRY: u32 = 16;
/** An operation that runs longer than this may be recomputing evicted results, so the cache doubles. */
const STEPS_PER_CACHE_ENTRY: u32 = 16;
const STEPS_PER_POLL: i32 = 4096;
/**
 * Work that finds many results in the cache and makes few nodes, such as an image computation, needs a cache that is large
 * beside its nodes. So the cache also doubles, up to this size, when it has been filled twice by such work.
 */
const MAX_ENTRIES_BY_HIT_RATE: u32 = 1 << 22;
const MIN_HITS_PER_STEP: f64 = 0.3;
const MAX_NODES_PER_STEP: f64 = 0.25;

export class Heap {
  static maxPages: u32 = 0;
  /** Collects after this many new nodes at the latest. */
  static collectEvery: u32 = 0;
  static capacity: u32 = 0;
  /** A collection, which reports to the host, is due when there are more nodes than this. */
  static watched: u32 = MAX_NODES;
  /** Like `watched`, but it may be passed by half, and by a quarter of the cache's entries, since a collection visits those too. */
  static looselyWatched: u32 = MAX_NODES;
  /** Since the cache's size was last judged: the polls, and the nodes that were made before the latest collection. */
  static pollsInWindow: u32 = 0;
  static madeInWindow: i32 = 0;
  /** Steps until the next poll. They run on from one operation to the next. */
  static steps: i32 = STEPS_PER_POLL;
  /** Polls since the running operation began, or last doubled the cache. */
  static polls: u32 = 0;

  @inline static startOperation(): void {
    Stack.end = Stack.base;
    Heap.polls = 0;
    Cube.length = 0;
    Renaming.isRunning = false;
  }

  /** Counts a step, and tells whether `makeRoom` must come before the next node. */
  @inline static needsRoom(): bool {
    return --Heap.steps < 0 || !Unique.hasRoom();
  }
}

export function initialize(maxPages: u32, collectEvery: u32): void {
  Heap.maxPages = maxPages;
  Heap.collectEvery = collectEvery;
  if (!layOut(MIN_SPARE_NODES, MIN_SPARE_NODES, MIN_CACHE_ENTRIES, MIN_FRAMES)) outOfMemory();
  Nodes.write(0, TERMINAL_LEVEL, FALSE, FALSE);
  resetTables(0, 0);
}

export function reserveLevels(levels: u32): void {
  if (levels < Stack.frames) return;
  Heap.startOperation();
  if (!collect(Cache.entries, levels * 2)) outOfMemory();
}

export function watchNodes(count: u32): void {
  Heap.watched = min(count, MAX_NODES);
  Nodes.limit = min(Nodes.limit, Heap.watched + 2);
}

export function watchLiveNodes(count: u32): void {
  Heap.looselyWatched = min(count, MAX_NODES);
  Nodes.limit = min(Nodes.limit, Heap.looselyWatched + 2);
}

/** Between operations only. A shortage of memory is left for the next operation to report. */
export function collectNow(): void {
  Heap.startOperation();
  collect(Cache.entries, Stack.frames);
}

/** Straight after a collection. Makes sure that the unique table can hold any `count` nodes, no more than there are now. */
export function prepareToReplaceNodes(count: u32): void {
  if (Unique.slots >= 2 * count) return;
  if (!layOut(Heap.capacity, 2 * count + (Unique.slots >> 1), Cache.entries, Stack.frames)) outOfMemory();
}

/** The host has written this many nodes over the old ones. */
export function replaceNodes(count: u32): void {
  Heap.madeInWindow += Nodes.count - count;
  Nodes.count = count;
  resetTables(0, 0);
}

/** The one place where an operation is interrupted. All its edges are on the stack by now, and may be changed. */
export function makeRoom(): void {
  let overran = false;
  if (Heap.steps < 0) {
    Heap.steps = STEPS_PER_POLL;
    poll();
    overran = ++Heap.polls > (Cache.entries * STEPS_PER_CACHE_ENTRY) / STEPS_PER_POLL;
    if (overran) Heap.polls = 0;
    overran = isCacheTooSmall() || overran;
  }
  // The doubled cache may take a sixteenth of memory.
  const mayDouble = u64(Cache.entries) * ENTRY_BYTES * 32 <= u64(Heap.maxPages) << 16;
  const doubles = overran && mayDouble;
  if (!doubles && Unique.hasRoom()) return;
  if (!collect(Cache.entries << u32(doubles), Stack.frames)) outOfMemory();
  collected(Nodes.count - 1);
}

/** Call at each poll. It judges the work since the cache was last filled twice. */
function isCacheTooSmall(): bool {
  const steps = f64(++Heap.pollsInWindow) * STEPS_PER_POLL;
  if (steps < 2 * Cache.entries) return false;
  const made = Heap.madeInWindow + i32(Nodes.count);
  const tooSmall = Cache.hits > steps * MIN_HITS_PER_STEP && made < steps * MAX_NODES_PER_STEP;
  Cache.hits = Heap.pollsInWindow = 0;
  Heap.madeInWindow = -i32(Nodes.count);
  return tooSmall && Cache.entries < MAX_ENTRIES_BY_HIT_RATE;
}

/** False if too little is free to go on without collecting all the time. The tables are valid either way. */
function collect(cacheEntries: u32, frames: u32): bool {
  if (!Renaming.isRunning) Renaming.id = Renaming.levels = 0;
  const before = Nodes.count;
  const roots = markLive() + Renaming.levels;
  const hashed = compact();
  const live = Nodes.count;
  Heap.madeInWindow += before - live;
  // The cache's survivors wait in the room for new nodes, while the tables are laid out anew.
  const survivors = Nodes.address(live);
  const survivorsEnd = Cache.copySurvivors(survivors, Nodes.address(Heap.capacity));
  // Room in proportion to what a collection visits keeps its cost constant for each node made.
  let spare = max(Heap.capacity - live, max(live + (live >> 1) + roots, max(cacheEntries, MIN_SPARE_NODES)));
  while (cacheEntries * NODES_PER_CACHE_ENTRY < min(live + spare, MAX_NODES) >> 1) cacheEntries <<= 1;
  const hashedShare = max(f64(hashed) / live, 0.125);
  let fits = false;
  for (; !fits && spare > (live >> 4) + 16; spare -= spare >> 2) {
    fits = layOut(live + spare, 2 * (hashed + u32(spare * hashedShare)), cacheEntries, frames);
  }
  resetTables(survivors, survivorsEnd <= Nodes.address(Heap.capacity) ? survivorsEnd : survivors);
  return fits;
}

/** Changes nothing if the memory cannot be had. */
function layOut(capacity: u32, slots: u32, cacheEntries: u32, frames: u32): bool {
  const marks = alignToLine(u64(Nodes.address(0)) + u64(capacity) * NODE_BYTES);
  const unique = alignToLine(marks + Marks.bytes(capacity));
  const cache = alignToLine(unique + u64(slots) * 4);
  const stack = cache + u64(cacheEntries) * ENTRY_BYTES;
  const cube = stack + u64(frames) * FRAME_BYTES;
  const renaming = cube + u64(frames) * 4;
  const pages = u32((renaming + u64(frames) * 4) >> 16) + 1;
  if (capacity > MAX_NODES || pages > Heap.maxPages) return false;
  if (pages > u32(memory.size()) && memory.grow(pages - memory.size()) < 0) return false;

  const stackBytes = Stack.end - Stack.base;
  // Both move by the same distance, so the one in front goes first.
  if (stack > Stack.base) memory.copy(usize(renaming), Renaming.base, Renaming.levels << 2);
  memory.copy(usize(stack), Stack.base, stackBytes);
  if (stack <= Stack.base) memory.copy(usize(renaming), Renaming.base, Renaming.levels << 2);
  Renaming.base = usize(renaming);
  Stack.base = usize(stack);
  Stack.end = Stack.base + stackBytes;
  Stack.frames = frames;
  Cube.base = usize(cube);
  Heap.capacity = capacity;
  Marks.base = usize(marks);
  Unique.base = usize(unique);
  Unique.slots = slots;
  Cache.base = usize(cache);
  Cache.entries = cacheEntries;
  return true;
}

function resetTables(survivors: usize, survivorsEnd: usize): void {
  Nodes.limit = Nodes.count + min(Heap.capacity - Nodes.count, Heap.collectEvery);
  // An eighth of slack keeps a manager just under the watched count from collecting all the time.
  Nodes.limit = min(Nodes.limit, max(Heap.watched + 2, Nodes.count + (Nodes.count >> 3) + 1));
  Nodes.limit = min(Nodes.limit, max(Heap.looselyWatched + 2, Nodes.count + (Nodes.count >> 1) + (Cache.entries >> 2)));
  Unique.limit = Unique.slots - (Unique.slots >> 2);
  Unique.indexMask = u32.MAX_VALUE >> clz(Heap.capacity);
  Unique.rebuild();
  Cache.refill(survivors, survivorsEnd);
  Cube.length = 0;
}

function alignToLine(address: u64): u64 {
  return (address + 63) & ~63;
}

/**
 * When to collect, and how big each table is. Memory holds nodes, marks, unique table, cache, its sample, stack, cube
 * list and renaming, in that order. Each collection lays them out anew, so the nodes grow in place over the old tables.
 *
 * Work is repeated for two reasons, and each has a bound:
 * - The cache lost a result. While over a third of the steps are such repeats, the cache doubles each time that it has
 *   been filled. So the repeats cost a constant factor, plus steps in proportion to the cache's final size.
 *   Where there are few, each collection halves it.
 * - A collection dropped a dead node, and the results that named it. That cannot be seen afterwards, so the room between
 *   collections grows in proportion to the steps so far. A manager that does little stays small.
 */
import { Cache, ENTRY_BYTES, SAMPLING } from "./cache";
import { compact, countMarked, markAll, markLive, Marks } from "./compact";
import { Cube } from "./cube";
import { collected, outOfMemory, poll } from "./host";
import { FALSE, NODE_BYTES, Nodes, TERMINAL_LEVEL } from "./nodes";
import { Renaming } from "./rename";
import { FRAME_BYTES, Stack } from "./stack";
import { Unique } from "./unique";

const MIN_SPARE_NODES: u32 = 4096;
const MIN_FRAMES: u32 = 256;
/** Edges then fit in 29 bits. */
const MAX_NODES: u32 = 1 << 28;
const STEPS_PER_POLL: i32 = 4096;
/** Sets the smallest cache for a number of nodes. A small cache fits in the processor's own. */
const NODES_PER_CACHE_ENTRY: u32 = 16;
/** An operation of fewer steps costs little more than its call, so larger tables could only slow it. */
const SHORT_OPERATION: u32 = 16;
const NO_VERDICT: f64 = -1;
const REPEATS_TO_GROW: f64 = 1.0 / 3;
const REPEATS_TO_SHRINK: f64 = 1.0 / 16;
/** An operation that runs longer than this may be repeating what even the sample has forgotten, so the cache doubles. */
const STEPS_PER_CACHE_ENTRY: u32 = 64;
/** With the work done, the room for nodes grows fast up to the first of these, and slowly up to the second. */
const QUICK_CAPACITY: f64 = 1_048_576;
const SLOW_CAPACITY: f64 = 8_388_608;

export class Heap {
  static maxPages: u32 = 0;
  /** Collects after this many new nodes at the latest. */
  static collectEvery: u32 = 0;
  static minCacheEntries: u32 = 0;
  static capacity: u32 = 0;
  /** A collection, which reports to the host, is due when there are more nodes than this. */
  static watched: u32 = MAX_NODES;
  /** The live nodes above which the host sifts, or MAX_NODES if it does not. */
  static siftThreshold: u32 = MAX_NODES;
  /** The count of nodes at which the host must next be told the live ones. */
  static reportAt: u32 = MAX_NODES;
  /** The nodes that the latest collection left. */
  static live: u32 = 1;
  static freedNodes: f64 = 0;
  /** Steps until the next poll. They run on from one operation to the next. */
  static steps: i32 = STEPS_PER_POLL;
  static allPolls: f64 = 0;
  /** The operations since the last poll, and all the steps so far but those of short operations. */
  static operations: u32 = 0;
  static longSteps: f64 = 0;
  /** Polls since the running operation began, or last doubled the cache. */
  static polls: u32 = 0;
  /** Polls since the cache's size was last judged. */
  static pollsInWindow: u32 = 0;
  /** The highest share of repeats that a verdict has found since the last collection. */
  static highestRepeats: f64 = NO_VERDICT;

  @inline static startOperation(): void {
    Stack.end = Stack.base;
    Heap.polls = 0;
    Heap.operations++;
    Cube.length = 0;
    Renaming.isRunning = false;
  }

  /** Counts a step, and tells whether `makeRoom` must come before the next node. */
  @inline static needsRoom(): bool {
    return --Heap.steps < 0 || !Unique.hasRoom();
  }
}

export function initialize(maxPages: u32, collectEvery: u32, minCacheEntries: u32): void {
  Heap.minCacheEntries = minCacheEntries;
  Heap.maxPages = maxPages;
  Heap.collectEvery = collectEvery;
  if (!layOut(MIN_SPARE_NODES, MIN_SPARE_NODES, minCacheEntries, MIN_FRAMES)) outOfMemory();
  Nodes.write(0, TERMINAL_LEVEL, FALSE, FALSE);
  scheduleReport();
  resetTables(0, 0);
}

export function stepCount(): f64 {
  return (Heap.allPolls + 1) * STEPS_PER_POLL - Heap.steps;
}

export function cacheEntries(): u32 {
  return Cache.entries;
}

export function reserveLevels(levels: u32): void {
  if (levels < Stack.frames) return;
  Heap.startOperation();
  if (!resize(Cache.entries, levels * 2) && !collect(levels * 2)) outOfMemory();
}

export function watchNodes(count: u32): void {
  Heap.watched = min(count, MAX_NODES);
  Heap.reportAt = min(Heap.reportAt, Heap.watched + 2);
  Nodes.limit = min(Nodes.limit, Heap.reportAt);
}

export function setSiftThreshold(count: u32): void {
  Heap.siftThreshold = min(count, MAX_NODES);
  scheduleReport();
  Nodes.limit = min(Heap.capacity, Heap.reportAt);
}

/** Between operations only. It frees nothing, so asking does not change when the host sifts. */
export function countLiveNodes(): u32 {
  Heap.startOperation();
  markLive();
  return countMarked();
}

/** Between operations only. A shortage of memory is left for the next operation to report. */
export function collectNow(): void {
  Heap.startOperation();
  collect(Stack.frames);
}

/** Straight after a collection. Makes sure that the unique table can hold any `count` nodes, no more than there are now. */
export function prepareToReplaceNodes(count: u32): void {
  if (Unique.slots >= 2 * count) return;
  if (!layOut(Heap.capacity, 2 * count + (Unique.slots >> 1), Cache.entries, Stack.frames)) outOfMemory();
}

/** The host has written this many nodes over the old ones. */
export function replaceNodes(count: u32): void {
  Heap.live = Nodes.count = count;
  scheduleReport();
  resetTables(0, 0);
}

/** The one place where an operation is interrupted. All its edges are on the stack by now, and may be changed. */
export function makeRoom(): void {
  if (Heap.steps < 0) {
    Heap.steps = STEPS_PER_POLL;
    Heap.allPolls++;
    poll();
    // The doubled cache may take a sixteenth of memory.
    const mayDouble = u64(Cache.entries) * ENTRY_BYTES * 32 <= u64(Heap.maxPages) << 16;
    const areLong = Heap.operations * SHORT_OPERATION < u32(STEPS_PER_POLL);
    Heap.operations = 0;
    if (areLong) Heap.longSteps += STEPS_PER_POLL;
    if (isCacheTooSmall() && areLong && mayDouble) resize(Cache.entries << 1, Stack.frames);
  }
  if (Unique.hasRoom()) return;
  const mayWait = isSifting() && Nodes.count < Heap.reportAt;
  if (mayWait && resize(Cache.entries, Stack.frames) && Unique.hasRoom()) return;
  if (!collect(Stack.frames)) outOfMemory();
  collected(Nodes.count - 1);
}

/**
 * The host sifts when a collection finds too many live nodes, and its result must not depend on the tables' sizes.
 * So a full table then grows in place of a collection, and each collection empties the cache. The nodes between two
 * collections are then just those that the operations need, whatever the cache saved.
 */
function isSifting(): bool {
  return Heap.siftThreshold < MAX_NODES;
}

/** Counts from the latest collection. The slack keeps a manager just under a threshold from collecting all the time. */
function scheduleReport(): void {
  const live = Heap.live;
  const siftingSlack = max(live >> 3, u32(min((Heap.freedNodes + live) / 64, SLOW_CAPACITY)));
  const forSifting = max(Heap.siftThreshold + 2, live + siftingSlack + 1);
  const forLimit = max(Heap.watched + 2, live + (live >> 3) + 1);
  Heap.reportAt = min(min(forSifting, forLimit), live + Heap.collectEvery);
}

/** Call at each poll. It judges the steps since the cache was last filled. */
function isCacheTooSmall(): bool {
  const steps = f64(++Heap.pollsInWindow) * STEPS_PER_POLL;
  const overran = f64(++Heap.polls) * STEPS_PER_POLL > f64(Cache.entries) * STEPS_PER_CACHE_ENTRY;
  if (overran) Heap.polls = 0;
  if (steps < Cache.entries) return overran;
  const repeats = (f64(Cache.sampledRepeats) * SAMPLING) / steps;
  Heap.highestRepeats = max(Heap.highestRepeats, repeats);
  Cache.sampledRepeats = Heap.pollsInWindow = 0;
  return overran || repeats > REPEATS_TO_GROW;
}

/** False if too little is free to go on without collecting all the time. The tables are valid either way. */
function collect(frames: u32): bool {
  const before = Nodes.count;
  const roots = markLive();
  const hashed = compact();
  const live = Nodes.count;
  Heap.live = live;
  Heap.freedNodes += before - live;
  scheduleReport();
  const wasAmple = Heap.highestRepeats >= 0 && Heap.highestRepeats < REPEATS_TO_SHRINK;
  Heap.highestRepeats = NO_VERDICT;
  // Room in proportion to what a collection visits keeps its cost constant for each node made.
  const minSpare = live + (live >> 1) + roots;
  return rebuild(minSpare, hashed, Cache.entries >> u32(wasAmple), frames, !isSifting());
}

/** Like `collect`, but no node is dropped. */
function resize(cacheEntries: u32, frames: u32): bool {
  markAll();
  return rebuild(Nodes.count >> 2, compact(), cacheEntries, frames, true);
}

function rebuild(minSpare: u32, hashed: u32, cacheEntries: u32, frames: u32, keepsCache: bool): bool {
  if (!Renaming.isRunning) Renaming.id = Renaming.levels = 0;
  const count = Nodes.count;
  // The cache's survivors wait in the room for new nodes, while the tables are laid out anew.
  const survivors = Nodes.address(count);
  const survivorsEnd = keepsCache ? Cache.copySurvivors(survivors, Nodes.address(Heap.capacity)) : survivors;
  const earned = u32(max(min(2 * Heap.longSteps, QUICK_CAPACITY), min(Heap.longSteps / 64, SLOW_CAPACITY)));
  // Room beyond the next report would go unused, and still be cleared at each collection.
  const wanted = max(count, min(max(Heap.capacity, earned), Heap.reportAt));
  cacheEntries = max(cacheEntries, Heap.minCacheEntries);
  let spare = max(max(wanted - count, minSpare + Renaming.levels), max(cacheEntries, MIN_SPARE_NODES));
  while (cacheEntries * NODES_PER_CACHE_ENTRY < min(count + spare, MAX_NODES) >> 1) cacheEntries <<= 1;
  const hashedShare = max(f64(hashed) / count, 0.125);
  let fits = false;
  for (; !fits && spare > (count >> 4) + 16; spare -= spare >> 2) {
    fits = layOut(count + spare, 2 * (hashed + u32(spare * hashedShare)), cacheEntries, frames);
  }
  resetTables(survivors, survivorsEnd <= Nodes.address(Heap.capacity) ? survivorsEnd : survivors);
  return fits;
}

/** Changes nothing if the memory cannot be had. */
function layOut(capacity: u32, slots: u32, cacheEntries: u32, frames: u32): bool {
  const marks = alignToLine(u64(Nodes.address(0)) + u64(capacity) * NODE_BYTES);
  const unique = alignToLine(marks + Marks.bytes(capacity));
  const cache = alignToLine(unique + u64(slots) * 4);
  const sample = cache + u64(cacheEntries) * ENTRY_BYTES;
  const sampleSlots = cacheEntries >> 1;
  const stack = sample + u64(sampleSlots) * 4;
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
  Cache.sample = usize(sample);
  Cache.sampleSlots = sampleSlots;
  return true;
}

function resetTables(survivors: usize, survivorsEnd: usize): void {
  Nodes.limit = min(Heap.capacity, Heap.reportAt);
  Unique.limit = Unique.slots - (Unique.slots >> 2);
  Unique.indexMask = u32.MAX_VALUE >> clz(Heap.capacity);
  Unique.rebuild();
  Cache.refill(survivors, survivorsEnd);
  Cube.length = 0;
}

function alignToLine(address: u64): u64 {
  return (address + 63) & ~63;
}

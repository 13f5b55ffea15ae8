/** Sifting (Rudell, 1993): each variable in turn, widest first, visits the levels and stays where the nodes are fewest. */
import type { Snapshot } from "./snapshot.js";
import { SwapTable } from "./swap.js";
import { TRUE } from "../runtime/edge.js";

/** The three bounds are CUDD's defaults. A variable turns back when the nodes outgrow the fewest so far by this factor. */
const MAX_GROWTH = 1.2;
const MAX_VARIABLES_A_PASS = 1000;
const MAX_SWAPS = 2_000_000;
/** Another pass follows one that left less than this share of the nodes. */
const WORTH_REPEATING = 0.9;
const NODES_PER_POLL = 10_000;

export interface Sifted {
  /** For each new level, the old one. */
  order: number[];
  snapshot: Snapshot;
}

/** Null if no better order was found. `poll` is called often, and may throw. */
export function sift(snapshot: Snapshot, levelCount: number, poll: () => void): Sifted | null {
  const table = new SwapTable(snapshot, levelCount);
  const start = table.size;
  const levels = levelsThatMatter(snapshot, levelCount);
  const sifter = new Sifter(table, [...levels], poll);
  let sizeBefore: number;
  do {
    sizeBefore = table.size;
    sifter.pass();
  } while (table.size < WORTH_REPEATING * sizeBefore);
  if (table.size === start) return null;
  const order = Array.from({ length: levelCount }, (_, level) => level);
  levels.forEach((level, place) => (order[level] = sifter.order[place]));
  return { order, snapshot: table.toSnapshot(snapshot.roots, order) };
}

/** A variable that is unused, or only stands alone, costs the same anywhere. It keeps its level and takes no swaps. */
function levelsThatMatter({ levels, lows, highs }: Snapshot, levelCount: number): number[] {
  const matters = new Uint8Array(levelCount);
  for (let node = 1; node < levels.length; node++) {
    if (lows[node] > TRUE) matters[levels[node]] = matters[levels[lows[node] >> 1]] = 1;
    if (highs[node] > TRUE) matters[levels[node]] = matters[levels[highs[node] >> 1]] = 1;
  }
  return [...matters.keys()].filter((level) => matters[level] === 1);
}

class Sifter {
  readonly order: number[];
  readonly #table: SwapTable;
  readonly #poll: () => void;
  #swaps = 0;
  #nodesSincePoll = 0;

  constructor(table: SwapTable, order: number[], poll: () => void) {
    this.#table = table;
    this.order = order;
    this.#poll = poll;
  }

  pass(): void {
    const { widths } = this.#table;
    for (const variable of [...this.order].sort((a, b) => widths[b] - widths[a]).slice(0, MAX_VARIABLES_A_PASS)) {
      if (this.#swaps < MAX_SWAPS) this.#siftFrom(this.order.indexOf(variable));
    }
  }

  #siftFrom(start: number): void {
    const table = this.#table;
    const last = this.order.length - 1;
    let place = start;
    let best = start;
    let fewest = table.size;
    // The nearer end comes first, as that stretch is walked twice.
    for (const end of start < last - start ? [0, last] : [last, 0]) {
      while (place !== start) place = this.#step(place, start);
      for (let least = table.size; place !== end && table.size <= MAX_GROWTH * least;) {
        place = this.#step(place, end);
        least = Math.min(least, table.size);
        if (table.size < fewest) {
          best = place;
          fewest = table.size;
        }
      }
    }
    while (place !== best) place = this.#step(place, best);
  }

  /** Moves the variable at `place` one level toward `goal`, and returns its new place. */
  #step(place: number, goal: number): number {
    const top = goal > place ? place : place - 1;
    const upper = this.order[top];
    const lower = this.order[top + 1];
    this.#table.swap(upper, lower);
    this.order[top] = lower;
    this.order[top + 1] = upper;
    this.#swaps++;
    this.#nodesSincePoll += this.#table.widths[upper] + this.#table.widths[lower];
    if (this.#nodesSincePoll > NODES_PER_POLL) {
      this.#nodesSincePoll = 0;
      this.#poll();
    }
    return goal > place ? place + 1 : place - 1;
  }
}

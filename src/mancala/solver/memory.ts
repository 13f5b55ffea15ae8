/** Lays out the kernel's memory for one job, and writes the rules and a position into it. */
import { InputError } from "../../common/errors.js";
import { bowlsOf, leadOf, opponent, type Position, stonesInBowls, sum } from "../position.js";
import type { Rules } from "../rules.js";
import { lapFromPit, otherStorePit, ownStorePit, sow } from "../sowing.js";
import * as at from "./kernel/layout.js";
import { arrangements, endgameSizes } from "./sizes.js";

const PAGE_BYTES = 65536;
const MAX_BUCKET_BITS = 25;

export interface Workspace {
  memory: WebAssembly.Memory;
  /** The memory's words. A layout address is in bytes, so it is divided by 4. */
  words: Int32Array;
  maxBucketBits: number;
  /** The most stones in each endgame table that there is room for, smallest first. */
  endgameSizes: number[];
}

/** Room is set aside for the largest tables, but the system gives a page only when it is first touched. */
export function createWorkspace(rules: Rules, stones: number, threads: number, maxMegabytes = Infinity): Workspace {
  const { bowls } = rules;
  const halfBytes = maxMegabytes * 2 ** 19;
  const sizes = endgameSizes(rules, stones, halfBytes);
  const endgameStones = sizes.at(-1) ?? -1;
  const positionBits = Math.ceil(Math.log2(arrangements(2 * bowls, stones)));
  const allowedBits = Math.floor(Math.log2(halfBytes / at.BUCKET_BYTES));
  const maxBucketBits = Math.max(at.MIN_BUCKET_BITS, Math.min(MAX_BUCKET_BITS, positionBits - 6, allowedBits));
  const rows = arrangements(bowls, endgameStones);
  const parts = [
    [at.BOUNDS, at.BUCKET_BYTES * 2 ** maxBucketBits],
    [at.ROWS, 16 * rows],
    [at.LINES, 4 * rows],
    // Filling takes 16 rows at a time. Those past the end of a run may be any rows, and their values are not used.
    [at.CLEARED, 4 * (bowls * rows + arrangements(bowls + 1, endgameStones) + 16)],
    [at.ENDGAME, arrangements(2 * bowls, endgameStones) + rows + 16],
  ].map(([field, bytes]) => ({ field, pages: Math.ceil(bytes / PAGE_BYTES) }));

  let page = (at.STACKS + threads * at.STACK_BYTES) / PAGE_BYTES;
  const memory = allocate(page + sum(parts.map(({ pages }) => pages)));
  const words = new Int32Array(memory.buffer);
  for (const { field, pages } of parts) {
    words[field / 4] = page * PAGE_BYTES;
    page += pages;
  }
  words[at.THREADS / 4] = threads;
  words[at.BUCKET_BITS / 4] = at.MIN_BUCKET_BITS;
  words[at.ENDGAME_STONES / 4] = -1;
  writeRules(words, rules, stones);
  writeRanks(words, bowls, stones, endgameStones);
  return { memory, words, maxBucketBits, endgameSizes: sizes };
}

function allocate(pages: number): WebAssembly.Memory {
  try {
    return new WebAssembly.Memory({ initial: pages, maximum: pages, shared: true });
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    throw new InputError(`the system refused the ${Math.ceil(pages / 16)} MiB that the solver sets aside for this job`);
  }
}

function writeRules(words: Int32Array, rules: Rules, stones: number): void {
  const { bowls } = rules;
  words[at.BOWLS / 4] = bowls;
  words[at.CAPTURES_NOTHING / 4] = Number(rules.capture === "even-if-empty");
  words[at.LEFTOVER_SIGN / 4] = { owner: 1, emptied: -1, nobody: 0 }[rules.leftovers];
  words[at.ENDS_AT_MAJORITY / 4] = Number(rules.endAtMajority);
  words[at.RELAY / 4] = Number(rules.relay);
  const bytes = new Uint8Array(words.buffer);
  const byteOfPit = (pit: number): number => (pit < bowls ? at.OWN + pit : at.OTHER + pit - bowls - 1);
  const isStore = (pit: number): boolean => pit === ownStorePit(rules) || pit === otherStorePit(rules);
  for (let origin = 0; origin < (rules.relay ? otherStorePit(rules) : bowls); origin++) {
    if (isStore(origin)) continue;
    const pits = lapFromPit(rules, origin, "l");
    for (let count = 1; count <= stones; count++) {
      const ring = Array<number>(2 * bowls + 2).fill(0);
      ring[origin] = -count;
      const last = sow(ring, pits, count);
      const ownStore = ring[ownStorePit(rules)];
      const otherStore = ring[otherStorePit(rules)];
      const otherRow = ring.slice(bowls + 1, -1);
      const sowing = at.SOWINGS + (32 * count + byteOfPit(origin)) * at.SOWING_BYTES;
      bytes.set(ring.slice(0, bowls), sowing + at.OWN);
      bytes.set(otherRow, sowing + at.OTHER);
      words[(sowing + at.SOWING_GAIN) / 4] = ownStore - otherStore;
      words[(sowing + at.SOWING_STORED) / 4] = ownStore + otherStore;
      words[(sowing + at.SOWING_CROSSED) / 4] = sum(otherRow);
      words[(sowing + at.SOWING_AGAIN) / 4] = Number(rules.extraTurn && last === ownStorePit(rules));
      words[(sowing + at.SOWING_LAST) / 4] = rules.capture !== "none" && last < bowls ? last : -1;
      words[(sowing + at.SOWING_END) / 4] = isStore(last) ? -1 : byteOfPit(last);
    }
  }
}

function writeRanks(words: Int32Array, bowls: number, stones: number, endgameStones: number): void {
  words[at.ROW_COUNT / 4] = arrangements(bowls, stones);
  for (let count = 0; count <= endgameStones + 1; count++) {
    words[at.FIRST_RANK / 4 + count] = arrangements(bowls, count - 1);
  }
  for (let lane = 0; lane < bowls; lane++) {
    for (let count = 0; count <= stones; count++) {
      words[at.RANK_TERMS / 4 + 256 * lane + count] = arrangements(lane + 1, count - 1);
    }
  }
}

export function writeRoot(memory: WebAssembly.Memory, { board, player }: Position): void {
  const bytes = new Uint8Array(memory.buffer, at.ROOT, at.NODE_BYTES);
  bytes.set(bowlsOf(board, player).reverse(), at.OWN);
  bytes.set(bowlsOf(board, opponent(player)).reverse(), at.OTHER);
  const fields = new Int16Array(memory.buffer, at.ROOT, at.NODE_BYTES / 2);
  fields[at.STONES / 2] = stonesInBowls(board);
  // It is read only under endAtMajority, where it is no more than the stones in play.
  fields[at.LEAD / 2] = leadOf(board, player);
}

/** The kernel's table, with its size, buckets and replacement, on an Int32Array: an entry is two keys, facts and score. */
import { bowls, offsetOf } from "./position.js";

export const TABLE_MEGABYTES = 16;
const BUCKET_SHIFT = 32 - Math.log2((TABLE_MEGABYTES << 20) / 32);
const NO_MOVE = 31;

const entries = new Int32Array(TABLE_MEGABYTES << 18);
const words = new Int32Array(bowls.buffer);
const state = { keyA: 0, keyB: 0, facts: 0, score: 0 };

/** Leaves the two keys in `state` and returns the bucket. */
function locate(ply: number, context: number): number {
  let a = context;
  let b = 0;
  for (let at = offsetOf(ply) >> 2, end = at + 4; at < end; at++) {
    a = Math.imul(a ^ (a >>> 15) ^ words[at], 0x9e3779b1);
    b = Math.imul(b ^ (b >>> 13) ^ words[at], 0x85ebca6b);
  }
  state.keyA = a;
  state.keyB = b;
  return (a >>> BUCKET_SHIFT) << 3;
}

export function hashOf(ply: number): { keyA: number; keyB: number } {
  locate(ply, 0);
  return state;
}

function matches(entry: number): boolean {
  return entries[entry] === state.keyA && entries[entry + 1] === state.keyB;
}

export const Table = {
  move: (): number => state.facts & 0xff,
  depth: (): number => (state.facts >> 8) & 0xff,
  bound: (): number => state.facts >> 16,
  score: (): number => state.score,

  find(ply: number, context: number): void {
    const bucket = locate(ply, context);
    const entry = matches(bucket) ? bucket : bucket + 4;
    state.facts = matches(entry) ? entries[entry + 2] : NO_MOVE;
    state.score = entries[entry + 3];
  },

  save(ply: number, context: number, move: number, depth: number, bound: number, score: number): void {
    const bucket = locate(ply, context);
    const entry = depth >= ((entries[bucket + 2] >> 8) & 0xff) || matches(bucket) ? bucket : bucket + 4;
    entries[entry] = state.keyA;
    entries[entry + 1] = state.keyB;
    entries[entry + 2] = move | (depth << 8) | (bound << 16);
    entries[entry + 3] = score;
  },
};

export function clearTable(): void {
  entries.fill(0);
}

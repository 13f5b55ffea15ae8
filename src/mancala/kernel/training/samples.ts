/** A ring of labelled positions: a byte for each of the network's inputs, then the label in stones. */
import { INPUTS, NEURONS, ROWS_PER_INPUT } from "../constants";
import { TABLE } from "../layout";

/** Training has no transposition table. In its place lie the weights as floats, then the ring. */
export const WEIGHTS: i32 = TABLE;
export const WEIGHT_COUNT: i32 = (INPUTS * ROWS_PER_INPUT + 1) * NEURONS;
const RING: i32 = WEIGHTS + WEIGHT_COUNT * 4;
const RING_SIZE: i32 = 1 << 22;
const SAMPLE_BYTES: i32 = 24;
export const LABEL: i32 = 20;

export let sampleCount: i32 = 0;
let state: u64 = 1;

export function setSeed(seed: i32): void {
  state = seed;
  memory.grow(((RING + RING_SIZE * SAMPLE_BYTES) >> 16) + 1);
}

/** A linear congruential generator with Knuth's constants. */
export function randomBelow(bound: i32): i32 {
  state = state * 6364136223846793005 + 1442695040888963407;
  return i32(((state >> 32) * u64(bound)) >> 32);
}

export function sampleAt(index: i32): i32 {
  return RING + (index & (RING_SIZE - 1)) * SAMPLE_BYTES;
}

export function newSample(): i32 {
  return sampleAt(sampleCount++);
}

/** One of the latest `window` samples. */
export function randomSample(window: i32): i32 {
  return sampleAt(sampleCount - 1 - randomBelow(min(min(window, RING_SIZE), sampleCount)));
}

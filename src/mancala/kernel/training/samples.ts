/** A ring of labelled positions: a byte for each of the network's inputs, then the label in stones. */
import { MAX_INPUTS, NEURONS, ROWS_PER_INPUT } from "../constants";
import { TABLE } from "../layout";

/** Training has no transposition table. In its place lie the weights as floats, then the ring. */
export const WEIGHTS: i32 = TABLE;
const RING: i32 = WEIGHTS + MAX_INPUTS * ROWS_PER_INPUT * NEURONS * 4;
const SAMPLE_BYTES: i32 = MAX_INPUTS + 4;
export const LABEL: i32 = MAX_INPUTS;

export let sampleCount: i32 = 0;
let ringSize: i32 = 0;
let state: u64 = 1;

/** Makes room for the latest `capacity` samples. */
export function beginTraining(seed: u64, capacity: i32): void {
  state = seed;
  ringSize = capacity;
  memory.grow(((RING + capacity * SAMPLE_BYTES) >> 16) + 1);
}

/** A linear congruential generator with Knuth's constants. */
export function randomBelow(bound: i32): i32 {
  state = state * 6364136223846793005 + 1442695040888963407;
  return i32(((state >> 32) * u64(bound)) >> 32);
}

export function sampleAt(index: i32): i32 {
  return RING + (index % ringSize) * SAMPLE_BYTES;
}

export function newSample(): i32 {
  return sampleAt(sampleCount++);
}

/** One of the later half of the samples. The earlier ones were labelled by a weaker network. */
export function randomSample(): i32 {
  return sampleAt(sampleCount - 1 - randomBelow(min(ringSize, sampleCount >> 1)));
}

/** Stochastic gradient descent on the network's weights as floats. Its output counts eighths of the label's stones. */
import { INPUTS, NEURONS, ROWS_PER_INPUT } from "../constants";
import { NETWORK } from "../layout";
import { LABEL, randomBelow, randomSample, WEIGHT_COUNT, WEIGHTS } from "./samples";

const ROW_BYTES: i32 = NEURONS * 4;
const OUTPUT: i32 = WEIGHTS + INPUTS * ROWS_PER_INPUT * ROW_BYTES;
/** The hidden layer, and then its gradient, in the memory's unused first bytes. */
const HIDDEN: i32 = 256;
const STONES_PER_UNIT: f32 = 8;
/** A larger error pulls no harder (Huber's loss), so that one wild label cannot upset the weights. */
const MAX_ERROR: f32 = 1;

function noise(size: f32): f32 {
  return (size * f32(randomBelow(2001) - 1000)) / 1000;
}

/** Each neuron starts as a smooth function of each count, so that rare counts start out sensible. */
export function initialise(): void {
  for (let neuron = 0; neuron < NEURONS; neuron++) {
    for (let input = 0; input < INPUTS; input++) {
      const slope = input < 16 ? noise(0.02) : <f32>0;
      for (let value = 0; value < ROWS_PER_INPUT; value++) {
        const weight = slope * f32(value - 4) + noise(value < 20 ? 0.1 : 0.01);
        store<f32>(WEIGHTS + (input * ROWS_PER_INPUT + value) * ROW_BYTES + 4 * neuron, weight);
      }
    }
    store<f32>(OUTPUT + 4 * neuron, neuron & 1 ? 0.15 : -0.15);
  }
}

/** Takes `steps` steps on the latest `window` samples, and returns the mean error in stones. */
export function descend(steps: i32, window: i32, rate: f32): f64 {
  let errors: f64 = 0;
  for (let step = 0; step < steps; step++) {
    const sample = randomSample(window);
    const error = predict(sample) - load<f32>(sample, LABEL) / STONES_PER_UNIT;
    errors += abs(error);
    correct(sample, -rate * max(-MAX_ERROR, min(MAX_ERROR, error)));
  }
  return (errors / steps) * STONES_PER_UNIT;
}

/** Rounds the weights into the form that network.ts reads. */
export function quantise(): void {
  for (let i = 0; i < WEIGHT_COUNT; i++) {
    const scale: f32 = i < WEIGHT_COUNT - NEURONS ? 128 : 256 * STONES_PER_UNIT;
    store<i16>(NETWORK + 2 * i, i32(nearest(load<f32>(WEIGHTS + 4 * i) * scale)));
  }
}

function rowOf(sample: i32, input: i32): i32 {
  return WEIGHTS + (input * ROWS_PER_INPUT + load<u8>(sample + input)) * ROW_BYTES;
}

function addRow(target: i32, source: i32): void {
  for (let at = 0; at < ROW_BYTES; at += 32) {
    v128.store(target + at, f32x4.add(v128.load(target + at), v128.load(source + at)));
    v128.store(target + at, f32x4.add(v128.load(target + at, 16), v128.load(source + at, 16)), 16);
  }
}

function predict(sample: i32): f32 {
  const zero = f32x4.splat(0);
  for (let at = 0; at < ROW_BYTES; at += 16) v128.store(HIDDEN + at, zero);
  for (let input = 0; input < INPUTS; input++) addRow(HIDDEN, rowOf(sample, input));
  let sum = zero;
  for (let at = 0; at < ROW_BYTES; at += 16) {
    sum = f32x4.add(sum, f32x4.mul(f32x4.pmax(v128.load(HIDDEN + at), zero), v128.load(OUTPUT + at)));
  }
  sum = f32x4.add(sum, f32x4.shuffle(sum, sum, 2, 3, 0, 1));
  return f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1);
}

function correct(sample: i32, push: f32): void {
  // Every sample touches the output weights, so they take smaller steps than the rows.
  const outputPush = f32x4.splat(push / 16);
  for (let at = 0; at < ROW_BYTES; at += 16) {
    const hidden = v128.load(HIDDEN + at);
    const active = f32x4.gt(hidden, f32x4.splat(0));
    const output = v128.load(OUTPUT + at);
    v128.store(HIDDEN + at, v128.and(active, f32x4.mul(output, f32x4.splat(push))));
    v128.store(OUTPUT + at, f32x4.add(output, v128.and(active, f32x4.mul(hidden, outputPush))));
  }
  for (let input = 0; input < INPUTS; input++) addRow(rowOf(sample, input), HIDDEN);
}

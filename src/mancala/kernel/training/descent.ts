/** Stochastic gradient descent on the network's weights as floats. */
import { FIRST_VICTIM_ROW, MAX_WEIGHT, NEURONS, ROWS_PER_INPUT, STONE, SUMMARY_INPUTS } from "../constants";
import { OUTPUT_SHIFT, setWeight } from "../network";
import { NetworkInputs } from "../network-inputs";
import { LABEL, randomBelow, randomSample, WEIGHTS } from "./samples";

const ROW_BYTES: i32 = NEURONS * 4;
/** A row is worked on in halves, each of which fits the processor's registers: first the gains, then the losses. */
const HALF_BYTES: i32 = ROW_BYTES / 2;
/** The rectified hidden layer, in the memory's unused first bytes. */
const HIDDEN: i32 = 256;
const STONES_PER_SQUARE: f32 = 1.0 / f32(STONE << OUTPUT_SHIFT);
/** An error of more stones pulls no harder (Huber's loss), so that one wild label cannot upset the weights. */
const MAX_ERROR: f32 = 6;

function noise(size: f32): f32 {
  return (size * f32(randomBelow(2001) - 1000)) / 1000;
}

/** Each neuron starts as a smooth function of each count, so that rare counts start out sensible. */
export function initialise(): void {
  for (let neuron = 0; neuron < NEURONS; neuron++) {
    for (let input = 0; input < NetworkInputs.count(); input++) {
      const isBowl = input >= SUMMARY_INPUTS;
      const slope = isBowl ? noise(0.3) : <f32>0;
      for (let row = 0; row < ROWS_PER_INPUT; row++) {
        const count = row % FIRST_VICTIM_ROW;
        const weight = slope * f32(count - 4) + (isBowl && count < 20 ? noise(2.5) : <f32>0);
        store<f32>(WEIGHTS + (input * ROWS_PER_INPUT + row) * ROW_BYTES + 4 * neuron, weight);
      }
    }
  }
}

/** Takes `steps` steps, each on one sample, and returns the mean error in stones. */
export function descend(steps: i32, rate: f32): f64 {
  let errors: f64 = 0;
  let sample = randomSample();
  let label = load<f32>(sample, LABEL);
  for (let step = 0; step < steps; step++) {
    // Reading the next label now brings its sample into the cache while this one is worked on.
    const next = randomSample();
    const nextLabel = load<f32>(next, LABEL);
    const error = (sumOfSquares(sample, 0) - sumOfSquares(sample, HALF_BYTES)) * STONES_PER_SQUARE - label;
    errors += abs(error);
    const push = rate * max(-MAX_ERROR, min(MAX_ERROR, error));
    correct(sample, 0, -push);
    correct(sample, HALF_BYTES, push);
    sample = next;
    label = nextLabel;
  }
  return errors / steps;
}

/** Keeps the weights within their range, and rounds them into the form that network.ts reads. */
export function quantise(): void {
  for (let i = 0; i < NetworkInputs.count() * ROWS_PER_INPUT * NEURONS; i++) {
    const weight = max(-f32(MAX_WEIGHT), min(f32(MAX_WEIGHT), load<f32>(WEIGHTS + 4 * i)));
    store<f32>(WEIGHTS + 4 * i, weight);
    setWeight(i, i32(nearest(weight)));
  }
}

class HalfRow {
  @inline static picked(sample: i32, input: i32, half: i32): i32 {
    return WEIGHTS + half + (input * ROWS_PER_INPUT + load<u8>(sample + input)) * ROW_BYTES;
  }
}

/** Works out one half of the hidden layer, and returns the sum of its squares. */
function sumOfSquares(sample: i32, half: i32): f32 {
  const zero = f32x4.splat(0);
  let s0 = zero;
  let s1 = zero;
  let s2 = zero;
  let s3 = zero;
  let s4 = zero;
  let s5 = zero;
  let s6 = zero;
  let s7 = zero;
  let s8 = zero;
  let s9 = zero;
  let s10 = zero;
  let s11 = zero;
  for (let input = 0, count = NetworkInputs.count(); input < count; input++) {
    const row = HalfRow.picked(sample, input, half);
    s0 = f32x4.add(s0, v128.load(row, 0));
    s1 = f32x4.add(s1, v128.load(row, 16));
    s2 = f32x4.add(s2, v128.load(row, 32));
    s3 = f32x4.add(s3, v128.load(row, 48));
    s4 = f32x4.add(s4, v128.load(row, 64));
    s5 = f32x4.add(s5, v128.load(row, 80));
    s6 = f32x4.add(s6, v128.load(row, 96));
    s7 = f32x4.add(s7, v128.load(row, 112));
    s8 = f32x4.add(s8, v128.load(row, 128));
    s9 = f32x4.add(s9, v128.load(row, 144));
    s10 = f32x4.add(s10, v128.load(row, 160));
    s11 = f32x4.add(s11, v128.load(row, 176));
  }
  const hidden = HIDDEN + half;
  v128.store(hidden, f32x4.pmax(s0, zero), 0);
  v128.store(hidden, f32x4.pmax(s1, zero), 16);
  v128.store(hidden, f32x4.pmax(s2, zero), 32);
  v128.store(hidden, f32x4.pmax(s3, zero), 48);
  v128.store(hidden, f32x4.pmax(s4, zero), 64);
  v128.store(hidden, f32x4.pmax(s5, zero), 80);
  v128.store(hidden, f32x4.pmax(s6, zero), 96);
  v128.store(hidden, f32x4.pmax(s7, zero), 112);
  v128.store(hidden, f32x4.pmax(s8, zero), 128);
  v128.store(hidden, f32x4.pmax(s9, zero), 144);
  v128.store(hidden, f32x4.pmax(s10, zero), 160);
  v128.store(hidden, f32x4.pmax(s11, zero), 176);
  let sum = zero;
  for (let at = hidden; at < hidden + HALF_BYTES; at += 16)
    sum = f32x4.add(sum, f32x4.mul(v128.load(at), v128.load(at)));
  sum = f32x4.add(sum, f32x4.shuffle(sum, sum, 2, 3, 0, 1));
  return f32x4.extract_lane(sum, 0) + f32x4.extract_lane(sum, 1);
}

/** A square's gradient is proportional to the neuron itself. */
function correct(sample: i32, half: i32, push: f32): void {
  const pushes = f32x4.splat(push);
  for (let at = 0; at < HALF_BYTES; at += 64) {
    const hidden = HIDDEN + half + at;
    const g0 = f32x4.mul(v128.load(hidden, 0), pushes);
    const g1 = f32x4.mul(v128.load(hidden, 16), pushes);
    const g2 = f32x4.mul(v128.load(hidden, 32), pushes);
    const g3 = f32x4.mul(v128.load(hidden, 48), pushes);
    for (let input = 0, count = NetworkInputs.count(); input < count; input++) {
      const row = HalfRow.picked(sample, input, half + at);
      v128.store(row, f32x4.add(v128.load(row, 0), g0), 0);
      v128.store(row, f32x4.add(v128.load(row, 16), g1), 16);
      v128.store(row, f32x4.add(v128.load(row, 32), g2), 32);
      v128.store(row, f32x4.add(v128.load(row, 48), g3), 48);
    }
  }
}

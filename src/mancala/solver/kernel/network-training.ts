/** Gradient descent on a network. It keeps the weights as floats, after the integers that `evaluate` reads. */
import { BLOCK_BYTES, BLOCK_STRIDE, OTHER, OWN, VALUE_NETWORK } from "./layout";
import { Maths } from "./maths";
import {
  blocksInUse,
  FIRST_EXTRA,
  Network,
  NEURONS,
  OUTPUT_ROW,
  SECOND_EXTRA,
  useTrainedBlocks,
  WEIGHT_SCALE,
} from "./network";
import { Row } from "./rows";

const WEIGHTS = (OUTPUT_ROW + 1) * NEURONS;
const ROW_BYTES = 4 * NEURONS;

// The parts of a block's memory that only training uses.
const FLOATS = 2 * WEIGHTS;
const OUTPUT_FLOATS = FLOATS + OUTPUT_ROW * ROW_BYTES;
const HIDDEN = OUTPUT_FLOATS + ROW_BYTES;
const ACTIVE_ROWS = HIDDEN + ROW_BYTES;

const INITIAL_INPUT_RANGE: f32 = 0.3;
const INITIAL_OUTPUT_WEIGHT: f32 = 0.5;
/** Every sample moves the output weights, so they take smaller steps. */
const OUTPUT_RATE: f32 = 0.05;
const MAX_ERROR: f32 = 4;
/** The later blocks learn one correction together, so each starts smaller and takes smaller steps. */
const CORRECTION_SCALE: f32 = 0.5;

/** Gives the three networks random weights, in the blocks in training from `first` on. */
export function randomizeBlocks(first: i32): void {
  useTrainedBlocks();
  const outputWeight = first == 0 ? INITIAL_OUTPUT_WEIGHT : INITIAL_OUTPUT_WEIGHT * CORRECTION_SCALE;
  for (let block = startOfBlocks(first); block < startOfBlocks(blocksInUse); block += BLOCK_BYTES) {
    for (let i = 0; i < OUTPUT_ROW * NEURONS; i++) {
      store<f32>(block + 4 * i, (Maths.random() - 0.5) * INITIAL_INPUT_RANGE, FLOATS);
    }
    for (let i = 0; i < NEURONS; i++) store<f32>(block + 4 * i, i & 1 ? outputWeight : -outputWeight, OUTPUT_FLOATS);
  }
  quantizeNetworks();
}

export function quantizeNetworks(): void {
  for (let block = startOfBlocks(0); block < startOfBlocks(blocksInUse); block += BLOCK_BYTES) {
    for (let i = 0; i < WEIGHTS; i += 8) {
      const floats = block + FLOATS + 4 * i;
      v128.store(block + 2 * i, i16x8.narrow_i32x4_s(quantize(v128.load(floats)), quantize(v128.load(floats, 16))));
    }
  }
}

function startOfBlocks(index: i32): usize {
  return VALUE_NETWORK + index * BLOCK_STRIDE;
}

/** Adding 1.5 × 2²³ leaves the nearest integer in a float's low bits, far sooner than WebAssembly's conversion does. */
function quantize(weights: v128): v128 {
  const shift = f32x4.splat(0xc00000);
  return i32x4.sub(f32x4.add(f32x4.mul(weights, f32x4.splat(WEIGHT_SCALE)), shift), shift);
}

/** Moves the network's output for these inputs towards `wanted`. */
export function descend(network: usize, node: usize, firstExtra: i32, secondExtra: i32, wanted: f32, rate: f32): void {
  const first = network + ACTIVE_ROWS;
  let end = listRow(FIRST_EXTRA, firstExtra, first);
  end = listRow(SECOND_EXTRA, secondExtra, end);
  for (let lane = 0; lane < Row.bowls(); lane++) {
    end = listRow(OWN + lane, load<u8>(node + lane, OWN), end);
    end = listRow(OTHER + lane, load<u8>(node + lane, OTHER), end);
  }
  let error = wanted - forward(network, first, end);
  backward(network, first, end, rate * clipError(error));
  for (let block = 1; block < blocksInUse; block++) error -= forward(network + block * BLOCK_STRIDE, first, end);
  for (let block = 1; block < blocksInUse; block++) {
    backward(network + block * BLOCK_STRIDE, first, end, rate * CORRECTION_SCALE * clipError(error));
  }
}

function clipError(error: f32): f32 {
  return max(-MAX_ERROR, min(MAX_ERROR, error));
}

function listRow(input: i32, count: i32, list: usize): usize {
  store<usize>(list, Network.rowIndex(input, count) * ROW_BYTES + FLOATS);
  return list + 4;
}

/** Returns the output, and leaves the hidden layer at HIDDEN. Both passes take 16 neurons at a time. */
function forward(block: usize, first: usize, end: usize): f32 {
  const zero = f32x4.splat(0);
  let total = zero;
  for (let offset = 0; offset < ROW_BYTES; offset += 64) {
    const neurons = block + offset;
    let sum0 = zero;
    let sum1 = zero;
    let sum2 = zero;
    let sum3 = zero;
    for (let item = first; item < end; item += 4) {
      const row = neurons + load<usize>(item);
      sum0 = f32x4.add(sum0, v128.load(row, 0));
      sum1 = f32x4.add(sum1, v128.load(row, 16));
      sum2 = f32x4.add(sum2, v128.load(row, 32));
      sum3 = f32x4.add(sum3, v128.load(row, 48));
    }
    total = f32x4.add(total, f32x4.add(Neurons.activate(neurons, sum0), Neurons.activate(neurons + 16, sum1)));
    total = f32x4.add(total, f32x4.add(Neurons.activate(neurons + 32, sum2), Neurons.activate(neurons + 48, sum3)));
  }
  total = f32x4.add(total, f32x4.shuffle(total, total, 2, 3, 0, 1));
  return f32x4.extract_lane(total, 0) + f32x4.extract_lane(total, 1);
}

function backward(block: usize, first: usize, end: usize, step: f32): void {
  for (let offset = 0; offset < ROW_BYTES; offset += 64) {
    const neurons = block + offset;
    const change0 = Neurons.propagate(neurons, step);
    const change1 = Neurons.propagate(neurons + 16, step);
    const change2 = Neurons.propagate(neurons + 32, step);
    const change3 = Neurons.propagate(neurons + 48, step);
    for (let item = first; item < end; item += 4) {
      const row = neurons + load<usize>(item);
      v128.store(row, f32x4.add(v128.load(row, 0), change0), 0);
      v128.store(row, f32x4.add(v128.load(row, 16), change1), 16);
      v128.store(row, f32x4.add(v128.load(row, 32), change2), 32);
      v128.store(row, f32x4.add(v128.load(row, 48), change3), 48);
    }
  }
}

/** Four neurons, named by their block's address plus their offset in a row. */
class Neurons {
  /** Returns their terms of the output. */
  @inline static activate(neurons: usize, sums: v128): v128 {
    const hidden = f32x4.pmax(sums, f32x4.splat(0));
    v128.store(neurons, hidden, HIDDEN);
    return f32x4.mul(hidden, v128.load(neurons, OUTPUT_FLOATS));
  }

  /** Updates their output weights, and returns the change to their input weights. */
  @inline static propagate(neurons: usize, step: f32): v128 {
    const hidden = v128.load(neurons, HIDDEN);
    const weights = v128.load(neurons, OUTPUT_FLOATS);
    v128.store(neurons, f32x4.add(weights, f32x4.mul(hidden, f32x4.splat(step * OUTPUT_RATE))), OUTPUT_FLOATS);
    return v128.and(f32x4.mul(weights, f32x4.splat(step)), f32x4.gt(hidden, f32x4.splat(0)));
  }
}

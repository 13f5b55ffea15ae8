/** Gradient descent on a network. It keeps the weights as floats, after the integers that `evaluate` reads. */
import { NETWORK_BYTES, OTHER, OWN, VALUE_NETWORK, WAITER_COST_NETWORK } from "./layout";
import { Maths } from "./maths";
import { FIRST_EXTRA, Network, NEURONS, OUTPUT_ROW, SECOND_EXTRA, WEIGHT_SCALE } from "./network";
import { Row } from "./rows";

const WEIGHTS = (OUTPUT_ROW + 1) * NEURONS;
const ROW_BYTES = 4 * NEURONS;

// The parts of a network's memory that only training uses.
const FLOATS = 2 * WEIGHTS;
const OUTPUT_FLOATS = FLOATS + OUTPUT_ROW * ROW_BYTES;
const HIDDEN = OUTPUT_FLOATS + ROW_BYTES;
const ACTIVE_ROWS = HIDDEN + ROW_BYTES;

const INITIAL_INPUT_RANGE: f32 = 0.3;
const INITIAL_OUTPUT_WEIGHT: f32 = 0.5;
/** Every sample moves the output weights, so they take smaller steps. */
const OUTPUT_RATE: f32 = 0.05;
const MAX_ERROR: f32 = 4;

export function randomizeNetworks(): void {
  for (let network = VALUE_NETWORK; network <= WAITER_COST_NETWORK; network += NETWORK_BYTES) {
    for (let i = 0; i < OUTPUT_ROW * NEURONS; i++) {
      store<f32>(network + 4 * i, (Maths.random() - 0.5) * INITIAL_INPUT_RANGE, FLOATS);
    }
    for (let i = 0; i < NEURONS; i++) {
      store<f32>(network + 4 * i, i & 1 ? INITIAL_OUTPUT_WEIGHT : -INITIAL_OUTPUT_WEIGHT, OUTPUT_FLOATS);
    }
  }
  quantizeNetworks();
}

export function quantizeNetworks(): void {
  for (let network = VALUE_NETWORK; network <= WAITER_COST_NETWORK; network += NETWORK_BYTES) {
    for (let i = 0; i < WEIGHTS; i += 8) {
      const floats = network + FLOATS + 4 * i;
      v128.store(network + 2 * i, i16x8.narrow_i32x4_s(quantize(v128.load(floats)), quantize(v128.load(floats, 16))));
    }
  }
}

/** Adding 1.5 × 2²³ leaves the nearest integer in a float's low bits, far sooner than WebAssembly's conversion does. */
function quantize(weights: v128): v128 {
  const shift = f32x4.splat(0xc00000);
  return i32x4.sub(f32x4.add(f32x4.mul(weights, f32x4.splat(WEIGHT_SCALE)), shift), shift);
}

/** Moves the network's output for these inputs towards `wanted`. */
export function descend(network: usize, node: usize, firstExtra: i32, secondExtra: i32, wanted: f32, rate: f32): void {
  const first = network + ACTIVE_ROWS;
  let end = listRow(network, FIRST_EXTRA, firstExtra, first);
  end = listRow(network, SECOND_EXTRA, secondExtra, end);
  for (let lane = 0; lane < Row.bowls(); lane++) {
    end = listRow(network, OWN + lane, load<u8>(node + lane, OWN), end);
    end = listRow(network, OTHER + lane, load<u8>(node + lane, OTHER), end);
  }
  const error = wanted - forward(network, first, end);
  backward(network, first, end, rate * max(-MAX_ERROR, min(MAX_ERROR, error)));
}

function listRow(network: usize, input: i32, count: i32, list: usize): usize {
  store<usize>(list, network + FLOATS + Network.rowIndex(input, count) * ROW_BYTES);
  return list + 4;
}

/** Returns the output, and leaves the hidden layer at HIDDEN. Both passes take 16 neurons at a time. */
function forward(network: usize, first: usize, end: usize): f32 {
  const zero = f32x4.splat(0);
  let total = zero;
  for (let offset = 0; offset < ROW_BYTES; offset += 64) {
    let sum0 = zero;
    let sum1 = zero;
    let sum2 = zero;
    let sum3 = zero;
    for (let item = first; item < end; item += 4) {
      const row = load<usize>(item) + offset;
      sum0 = f32x4.add(sum0, v128.load(row, 0));
      sum1 = f32x4.add(sum1, v128.load(row, 16));
      sum2 = f32x4.add(sum2, v128.load(row, 32));
      sum3 = f32x4.add(sum3, v128.load(row, 48));
    }
    const neurons = network + offset;
    total = f32x4.add(total, f32x4.add(Neurons.activate(neurons, sum0), Neurons.activate(neurons + 16, sum1)));
    total = f32x4.add(total, f32x4.add(Neurons.activate(neurons + 32, sum2), Neurons.activate(neurons + 48, sum3)));
  }
  total = f32x4.add(total, f32x4.shuffle(total, total, 2, 3, 0, 1));
  return f32x4.extract_lane(total, 0) + f32x4.extract_lane(total, 1);
}

function backward(network: usize, first: usize, end: usize, step: f32): void {
  for (let offset = 0; offset < ROW_BYTES; offset += 64) {
    const change0 = Neurons.propagate(network + offset, step);
    const change1 = Neurons.propagate(network + offset + 16, step);
    const change2 = Neurons.propagate(network + offset + 32, step);
    const change3 = Neurons.propagate(network + offset + 48, step);
    for (let item = first; item < end; item += 4) {
      const row = load<usize>(item) + offset;
      v128.store(row, f32x4.add(v128.load(row, 0), change0), 0);
      v128.store(row, f32x4.add(v128.load(row, 16), change1), 16);
      v128.store(row, f32x4.add(v128.load(row, 32), change2), 32);
      v128.store(row, f32x4.add(v128.load(row, 48), change3), 48);
    }
  }
}

/** Four neurons, named by their network's address plus their offset in a row. */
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

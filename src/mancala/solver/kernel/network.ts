/**
 * A network with one hidden layer. Each bowl's count picks a row of weights, and so does each of two extra inputs.
 * The rows are summed, clipped at zero, and weighted to give one number. This file reads the weights as 16-bit integers.
 * The neurons come in blocks. The first gives a quick estimate alone, and the others learn to correct it.
 */
import { BLOCK_STRIDE, OTHER, OWN, TRAINED_BLOCKS } from "./layout";
import { Row } from "./rows";

/** In each block. */
export const NEURONS = 64;
export const MAX_INPUT = 23;
/** An input is named by its byte in a node. The extra ones take two lanes that no board uses. */
export const FIRST_EXTRA = 14;
export const SECOND_EXTRA = 15;
/** A row for each input and count, and then one for the output. */
export const OUTPUT_ROW = 32 * (MAX_INPUT + 1);
export const WEIGHT_SCALE: f32 = 256;

export class Network {
  @inline static rowIndex(input: i32, count: i32): usize {
    return input * (MAX_INPUT + 1) + min(count, MAX_INPUT);
  }

  @inline static row(block: usize, input: i32, count: i32): usize {
    return block + Network.rowIndex(input, count) * 2 * NEURONS;
  }

  @inline static output(block: usize, sum: v128, offset: usize): v128 {
    const weights = v128.load(block + OUTPUT_ROW * 2 * NEURONS + offset);
    return i32x4.dot_i16x8_s(i16x8.max_s(sum, i16x8.splat(0)), weights);
  }
}

/** How many blocks this thread consults. */
export let blocksInUse = 1;

export function useFirstBlock(): void {
  blocksInUse = 1;
}

export function useTrainedBlocks(): void {
  blocksInUse = load<i32>(TRAINED_BLOCKS);
}

export function evaluate(network: usize, node: usize, firstExtra: i32, secondExtra: i32): f32 {
  let total: f32 = 0;
  for (let block = 0; block < blocksInUse; block++) {
    total += evaluateBlock(network + block * BLOCK_STRIDE, node, firstExtra, secondExtra);
  }
  return total;
}

/** The sums are written out one by one, so that they stay in registers. */
function evaluateBlock(block: usize, node: usize, firstExtra: i32, secondExtra: i32): f32 {
  let a = Network.row(block, FIRST_EXTRA, firstExtra);
  let b = Network.row(block, SECOND_EXTRA, secondExtra);
  let sum0 = i16x8.add(v128.load(a, 0), v128.load(b, 0));
  let sum1 = i16x8.add(v128.load(a, 16), v128.load(b, 16));
  let sum2 = i16x8.add(v128.load(a, 32), v128.load(b, 32));
  let sum3 = i16x8.add(v128.load(a, 48), v128.load(b, 48));
  let sum4 = i16x8.add(v128.load(a, 64), v128.load(b, 64));
  let sum5 = i16x8.add(v128.load(a, 80), v128.load(b, 80));
  let sum6 = i16x8.add(v128.load(a, 96), v128.load(b, 96));
  let sum7 = i16x8.add(v128.load(a, 112), v128.load(b, 112));
  for (let lane = 0, bowls = Row.bowls(); lane < bowls; lane++) {
    a = Network.row(block, OWN + lane, load<u8>(node + lane, OWN));
    b = Network.row(block, OTHER + lane, load<u8>(node + lane, OTHER));
    sum0 = i16x8.add(sum0, i16x8.add(v128.load(a, 0), v128.load(b, 0)));
    sum1 = i16x8.add(sum1, i16x8.add(v128.load(a, 16), v128.load(b, 16)));
    sum2 = i16x8.add(sum2, i16x8.add(v128.load(a, 32), v128.load(b, 32)));
    sum3 = i16x8.add(sum3, i16x8.add(v128.load(a, 48), v128.load(b, 48)));
    sum4 = i16x8.add(sum4, i16x8.add(v128.load(a, 64), v128.load(b, 64)));
    sum5 = i16x8.add(sum5, i16x8.add(v128.load(a, 80), v128.load(b, 80)));
    sum6 = i16x8.add(sum6, i16x8.add(v128.load(a, 96), v128.load(b, 96)));
    sum7 = i16x8.add(sum7, i16x8.add(v128.load(a, 112), v128.load(b, 112)));
  }
  let total = i32x4.add(Network.output(block, sum0, 0), Network.output(block, sum1, 16));
  total = i32x4.add(total, i32x4.add(Network.output(block, sum2, 32), Network.output(block, sum3, 48)));
  total = i32x4.add(total, i32x4.add(Network.output(block, sum4, 64), Network.output(block, sum5, 80)));
  total = i32x4.add(total, i32x4.add(Network.output(block, sum6, 96), Network.output(block, sum7, 112)));
  total = i32x4.add(total, i32x4.shuffle(total, total, 2, 3, 0, 1));
  return <f32>(i32x4.extract_lane(total, 0) + i32x4.extract_lane(total, 1)) / (WEIGHT_SCALE * WEIGHT_SCALE);
}

/** The learned evaluation of a packed board: one hidden layer of 64 rectified neurons, eight to a vector. */
import { NEURONS, ROWS_PER_INPUT } from "./constants";
import { NETWORK, OUTPUT_WEIGHTS } from "./layout";
import { Packed } from "./packed";

/** Hidden weights count 128ths and output weights 256ths of a stone; a score counts 64ths. */
const OUTPUT_SHIFT: i32 = 9;
const ROW_BYTES: i32 = NEURONS * 2;
const INPUT_BYTES: i32 = ROWS_PER_INPUT * ROW_BYTES;

export class Network {
  /** Eight named sums, because only locals stay in registers. */
  static score(ply: i32): i32 {
    const threats = Packed.threats(ply);
    const own = NETWORK + 16 * INPUT_BYTES + (threats & 0xff) * ROW_BYTES;
    const other = NETWORK + 17 * INPUT_BYTES + (threats >> 8) * ROW_BYTES;
    let s0 = i16x8.add(v128.load(own), v128.load(other));
    let s1 = i16x8.add(v128.load(own, 16), v128.load(other, 16));
    let s2 = i16x8.add(v128.load(own, 32), v128.load(other, 32));
    let s3 = i16x8.add(v128.load(own, 48), v128.load(other, 48));
    let s4 = i16x8.add(v128.load(own, 64), v128.load(other, 64));
    let s5 = i16x8.add(v128.load(own, 80), v128.load(other, 80));
    let s6 = i16x8.add(v128.load(own, 96), v128.load(other, 96));
    let s7 = i16x8.add(v128.load(own, 112), v128.load(other, 112));
    for (let bowl = 0, rows = NETWORK; bowl < 16; bowl++, rows += INPUT_BYTES) {
      const row = rows + min(Packed.count(ply, bowl), ROWS_PER_INPUT - 1) * ROW_BYTES;
      s0 = i16x8.add(s0, v128.load(row));
      s1 = i16x8.add(s1, v128.load(row, 16));
      s2 = i16x8.add(s2, v128.load(row, 32));
      s3 = i16x8.add(s3, v128.load(row, 48));
      s4 = i16x8.add(s4, v128.load(row, 64));
      s5 = i16x8.add(s5, v128.load(row, 80));
      s6 = i16x8.add(s6, v128.load(row, 96));
      s7 = i16x8.add(s7, v128.load(row, 112));
    }
    const low = i32x4.add(Network.weigh(s0, s1, OUTPUT_WEIGHTS), Network.weigh(s2, s3, OUTPUT_WEIGHTS + 32));
    const high = i32x4.add(Network.weigh(s4, s5, OUTPUT_WEIGHTS + 64), Network.weigh(s6, s7, OUTPUT_WEIGHTS + 96));
    let total = i32x4.add(low, high);
    total = i32x4.add(total, i32x4.shuffle(total, total, 2, 3, 0, 1));
    return (i32x4.extract_lane(total, 0) + i32x4.extract_lane(total, 1)) >> OUTPUT_SHIFT;
  }

  @inline static weigh(first: v128, second: v128, weights: i32): v128 {
    const zero = i16x8.splat(0);
    const firstShare = i32x4.dot_i16x8_s(i16x8.max_s(first, zero), v128.load(weights));
    return i32x4.add(firstShare, i32x4.dot_i16x8_s(i16x8.max_s(second, zero), v128.load(weights, 16)));
  }
}

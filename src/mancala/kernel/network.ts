/** The learned evaluation of a packed board: one hidden layer of 96 neurons. docs/engine.md defines it. */
import { MAX_WEIGHT, NEURONS, ROWS_PER_INPUT } from "./constants";
import { NETWORK } from "./layout";
import { NetworkInputs } from "./network-inputs";

export const OUTPUT_SHIFT: i32 = 5;
/** A weight is stored with this added. It then lies between 1 and 127, so that the sum of two fits a byte. */
const WEIGHT_OFFSET: i32 = MAX_WEIGHT + 1;
const INPUT_BYTES: i32 = ROWS_PER_INPUT * NEURONS;

export class Network {
  /**
   * Rows are added two at a time as bytes. Each 16-bit lane then holds two neurons: `both` sums the whole lanes, and
   * `odd` their upper bytes. The sums have names, because only locals stay in registers.
   */
  static score(ply: i32): i32 {
    const zero = i16x8.splat(0);
    let both0 = zero;
    let both1 = zero;
    let both2 = zero;
    let both3 = zero;
    let both4 = zero;
    let both5 = zero;
    let odd0 = zero;
    let odd1 = zero;
    let odd2 = zero;
    let odd3 = zero;
    let odd4 = zero;
    let odd5 = zero;
    const inputs = NetworkInputs.write(ply);
    const end = inputs + NetworkInputs.count();
    for (let input = inputs, rows = NETWORK; input < end; input += 2, rows += 2 * INPUT_BYTES) {
      const first = rows + load<u8>(input) * NEURONS;
      const second = rows + INPUT_BYTES + load<u8>(input, 1) * NEURONS;
      let pair = i8x16.add(v128.load(first), v128.load(second));
      both0 = i16x8.add(both0, pair);
      odd0 = i16x8.add(odd0, i16x8.shr_u(pair, 8));
      pair = i8x16.add(v128.load(first, 16), v128.load(second, 16));
      both1 = i16x8.add(both1, pair);
      odd1 = i16x8.add(odd1, i16x8.shr_u(pair, 8));
      pair = i8x16.add(v128.load(first, 32), v128.load(second, 32));
      both2 = i16x8.add(both2, pair);
      odd2 = i16x8.add(odd2, i16x8.shr_u(pair, 8));
      pair = i8x16.add(v128.load(first, 48), v128.load(second, 48));
      both3 = i16x8.add(both3, pair);
      odd3 = i16x8.add(odd3, i16x8.shr_u(pair, 8));
      pair = i8x16.add(v128.load(first, 64), v128.load(second, 64));
      both4 = i16x8.add(both4, pair);
      odd4 = i16x8.add(odd4, i16x8.shr_u(pair, 8));
      pair = i8x16.add(v128.load(first, 80), v128.load(second, 80));
      both5 = i16x8.add(both5, pair);
      odd5 = i16x8.add(odd5, i16x8.shr_u(pair, 8));
    }
    const offsets = i16x8.splat(<i16>(NetworkInputs.count() * WEIGHT_OFFSET));
    let total = Network.squares(both0, odd0, offsets);
    total = i32x4.add(total, Network.squares(both1, odd1, offsets));
    total = i32x4.add(total, Network.squares(both2, odd2, offsets));
    total = i32x4.sub(total, Network.squares(both3, odd3, offsets));
    total = i32x4.sub(total, Network.squares(both4, odd4, offsets));
    total = i32x4.sub(total, Network.squares(both5, odd5, offsets));
    total = i32x4.add(total, i32x4.shuffle(total, total, 2, 3, 0, 1));
    return (i32x4.extract_lane(total, 0) + i32x4.extract_lane(total, 1)) >> OUTPUT_SHIFT;
  }

  /** The squares of the positive sums among sixteen neurons, added in fours. A saturating subtraction stops at 0. */
  @inline static squares(both: v128, odd: v128, offsets: v128): v128 {
    const evenNeurons = i16x8.sub_sat_u(i16x8.sub(both, i16x8.shl(odd, 8)), offsets);
    const oddNeurons = i16x8.sub_sat_u(odd, offsets);
    return i32x4.add(i32x4.dot_i16x8_s(evenNeurons, evenNeurons), i32x4.dot_i16x8_s(oddNeurons, oddNeurons));
  }
}

export function weight(index: i32): i32 {
  return <i32>load<u8>(index, NETWORK) - WEIGHT_OFFSET;
}

export function setWeight(index: i32, value: i32): void {
  store<u8>(index, value + WEIGHT_OFFSET, NETWORK);
}

/** Works out the row of weights that each of the network's inputs picks. docs/engine.md defines them. */
import { ROWS_PER_INPUT, SUMMARY_INPUTS } from "./constants";
import { NETWORK_INPUTS } from "./layout";
import { Packed } from "./packed";
import { BOWL_BITS, FACING_BITS, IS_MOVE, LAST_ROW, LAST_SAFE_ROW, USED_LANES, VICTIM_ROWS } from "./packed-tables";
import { Tactics } from "./packed-tactics";
import { bowls } from "./settings";

export class NetworkInputs {
  @inline static count(): i32 {
    return SUMMARY_INPUTS + 2 * bowls;
  }

  /** Writes a byte for each input, and returns the address of the first. */
  @inline static write(ply: i32): i32 {
    const board = v128.load(Packed.address(ply));
    const ownCounts = Packed.sownCounts(ply);
    const otherCounts = v128.and(v128.load64_splat(Packed.address(ply), 8), v128.load(IS_MOVE));
    const ownLast = Tactics.lastBowls(ownCounts);
    const otherLast = Tactics.lastBowls(otherCounts);
    const ownCaptures = Tactics.captured(board, ownCounts, ownLast);
    const otherCaptures = Tactics.captured(i64x2.shuffle(board, board, 1, 0), otherCounts, otherLast);

    const inputs = NETWORK_INPUTS + (ply << 5);
    const largest = Tactics.largest(ownCaptures, otherCaptures);
    store<u8>(inputs, Tactics.threat(i8x16.extract_lane_u(largest, 0), ownCounts));
    store<u8>(inputs, Tactics.threat(i8x16.extract_lane_u(largest, 8), otherCounts), 1);
    store<u8>(inputs, min(Packed.ownStones(ply) >> 1, ROWS_PER_INPUT - 1), 2);
    store<u8>(inputs, min(Packed.otherStones(ply) >> 1, ROWS_PER_INPUT - 1), 3);

    const safe = NetworkInputs.safeBowls(
      NetworkInputs.victimBits(otherCaptures, otherLast),
      NetworkInputs.victimBits(ownCaptures, ownLast),
    );
    const safeRows = i8x16.min_u(board, v128.load(LAST_SAFE_ROW));
    const victimRows = i8x16.min_u(i8x16.add_sat_u(board, v128.load(VICTIM_ROWS)), v128.load(LAST_ROW));
    v128.store(
      inputs + SUMMARY_INPUTS,
      i8x16.swizzle(v128.bitselect(safeRows, victimRows, safe), v128.load(USED_LANES)),
    );
    return inputs;
  }

  /** For each move that captures, the bit of the bowl that it takes. */
  @inline static victimBits(captures: v128, last: v128): v128 {
    return v128.andnot(i8x16.swizzle(v128.load(FACING_BITS), last), i8x16.eq(captures, i8x16.splat(0)));
  }

  /** Marks the bowls whose bit is in no lane of their row's victims. */
  @inline static safeBowls(ownVictims: v128, otherVictims: v128): v128 {
    let bits = v128.or(i64x2.shuffle(ownVictims, otherVictims, 0, 2), i64x2.shuffle(ownVictims, otherVictims, 1, 3));
    bits = v128.or(bits, i64x2.shr_u(bits, 32));
    bits = v128.or(bits, i64x2.shr_u(bits, 16));
    bits = v128.or(bits, i64x2.shr_u(bits, 8));
    const rowBits = i8x16.shuffle(bits, bits, 0, 0, 0, 0, 0, 0, 0, 0, 8, 8, 8, 8, 8, 8, 8, 8);
    return i8x16.eq(v128.and(rowBits, v128.load(BOWL_BITS)), i8x16.splat(0));
  }
}

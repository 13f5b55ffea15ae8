/** What each of a packed board's 16 moves would do, found for all at once. `counts` has each move's stones. */
import { BOWLS, FACING, GOES_LEFT, LAP_SIZE, MIN_VICTIM, MAY_CAPTURE, MOVES_AGAIN } from "./packed-tables";
import { ONES, ORIGINS, RING_SIZE, STEPS_TO_STORE } from "./packed-tables";

export class Tactics {
  /** Marks the moves that end in the store on their first or second lap. */
  @inline static movesAgain(counts: v128): v128 {
    const toStore = v128.load(STEPS_TO_STORE);
    const secondLap = i8x16.add_sat_u(toStore, v128.load(LAP_SIZE));
    return v128.and(v128.or(i8x16.eq(counts, toStore), i8x16.eq(counts, secondLap)), v128.load(MOVES_AGAIN));
  }

  /** The stones that each move captures, its own last one included. */
  @inline static captured(board: v128, counts: v128): v128 {
    const zero = i8x16.splat(0);
    const bowls = v128.load(BOWLS);
    // The last stone's bowl is the origin less the count going left, plus it going right, round the ring.
    const goesLeft = v128.load(GOES_LEFT);
    const wraps = i8x16.ge_u(counts, bowls);
    const steps = i8x16.sub(counts, v128.and(wraps, v128.load(RING_SIZE)));
    const last = i8x16.add(v128.load(ORIGINS), i8x16.sub(v128.xor(steps, goesLeft), goesLeft));
    const inOwnRow = v128.andnot(i8x16.le_u(counts, v128.load(LAP_SIZE)), i8x16.ge_u(last, bowls));
    const wasEmpty = v128.or(i8x16.eq(i8x16.swizzle(board, last), zero), i8x16.eq(steps, zero));
    const victims = i8x16.sub(i8x16.swizzle(i8x16.swizzle(board, v128.load(FACING)), last), wraps);
    const allowed = v128.and(v128.load(MAY_CAPTURE), i8x16.ge_u(victims, v128.load(MIN_VICTIM)));
    const captures = v128.andnot(v128.and(v128.and(inOwnRow, wasEmpty), allowed), i8x16.eq(counts, zero));
    return v128.and(captures, i8x16.add_sat_u(victims, v128.load(ONES)));
  }
}

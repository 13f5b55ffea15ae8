/** What each of a packed board's 16 moves would do, found for all at once. `counts` has each move's stones. */
import { THREAT_AGAIN } from "./constants";
import { BOWLS, FACING, GOES_LEFT, LAP_SIZE, MIN_VICTIM, MAY_CAPTURE, MOVES_AGAIN } from "./packed-tables";
import { ONES, ORIGINS, RING_SIZE, STEPS_TO_STORE } from "./packed-tables";

export class Tactics {
  /** Marks the moves that end in the store on their first or second lap. */
  @inline static movesAgain(counts: v128): v128 {
    const toStore = v128.load(STEPS_TO_STORE);
    const secondLap = i8x16.add_sat_u(toStore, v128.load(LAP_SIZE));
    return v128.and(v128.or(i8x16.eq(counts, toStore), i8x16.eq(counts, secondLap)), v128.load(MOVES_AGAIN));
  }

  /** The bowl that gets each move's last stone, if that is in the mover's row and on the first lap. */
  @inline static lastBowls(counts: v128): v128 {
    // It is the origin less the count going left, plus it going right, round the ring.
    const goesLeft = v128.load(GOES_LEFT);
    const wraps = i8x16.ge_u(counts, v128.load(BOWLS));
    const steps = i8x16.sub(counts, v128.and(wraps, v128.load(RING_SIZE)));
    return i8x16.add(v128.load(ORIGINS), i8x16.sub(v128.xor(steps, goesLeft), goesLeft));
  }

  /** The stones that each move captures, its own last one included. `last` comes from `lastBowls`. */
  @inline static captured(board: v128, counts: v128, last: v128): v128 {
    const zero = i8x16.splat(0);
    const bowls = v128.load(BOWLS);
    const inOwnRow = v128.andnot(i8x16.le_u(counts, v128.load(LAP_SIZE)), i8x16.ge_u(last, bowls));
    const wasEmpty = v128.or(i8x16.eq(i8x16.swizzle(board, last), zero), i8x16.eq(last, v128.load(ORIGINS)));
    const victims = i8x16.sub(i8x16.swizzle(i8x16.swizzle(board, v128.load(FACING)), last), i8x16.ge_u(counts, bowls));
    const allowed = v128.and(v128.load(MAY_CAPTURE), i8x16.ge_u(victims, v128.load(MIN_VICTIM)));
    const captures = v128.andnot(v128.and(v128.and(inOwnRow, wasEmpty), allowed), i8x16.eq(counts, zero));
    return v128.and(captures, i8x16.add_sat_u(victims, v128.load(ONES)));
  }

  /** Puts the largest lane of `first` in lane 0, and that of `second` in lane 8. */
  @inline static largest(first: v128, second: v128): v128 {
    let most = i8x16.max_u(i64x2.shuffle(first, second, 0, 2), i64x2.shuffle(first, second, 1, 3));
    most = i8x16.max_u(most, i64x2.shr_u(most, 32));
    most = i8x16.max_u(most, i64x2.shr_u(most, 16));
    return i8x16.max_u(most, i64x2.shr_u(most, 8));
  }

  /** A player's threat, from their largest capture and their moves' stones. */
  @inline static threat(largestCapture: i32, counts: v128): i32 {
    return min(largestCapture, THREAT_AGAIN - 1) + THREAT_AGAIN * i32(v128.any_true(Tactics.movesAgain(counts)));
  }
}

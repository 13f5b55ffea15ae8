/**
 * A position in one vector: up to 8 bowls a row and 255 stones in all. The mover's bowls are lanes 0 to 7 and the
 * other's 8 to 15, each from `a`. The stores are left out, so one position serves every score.
 */
import { AGAIN, CAPTURE_OPPOSITE, GAIN_SHIFT, OVER, PROMISE_AGAIN, SCORED } from "./constants";
import { Lap } from "./laps";
import { POSITIONS, PROMISES, SOW_FACTS, SOW_VECTORS } from "./layout";
import { FACING, FACT_LAST_BOWL, IS_MOVE, LAP_SIZE, LEAST_VICTIM, MAY_CAPTURE } from "./packed-tables";
import { MOVES_AGAIN, ONES, RING_SIZE, STEPS_TO_STORE } from "./packed-tables";
import { BOWLS, GOES_LEFT, ORIGINS } from "./packed-tables";
import { capture, leftoverSign } from "./settings";

export class Packed {
  @inline static address(ply: i32): i32 {
    return POSITIONS + (ply << 4);
  }

  @inline static count(ply: i32, slot: i32): i32 {
    return load<u8>(Packed.address(ply) + slot);
  }

  /** The product's top byte is the sum of all eight, which cannot overflow. */
  @inline static total(row: u64): i32 {
    return <i32>((row * 0x0101010101010101) >> 56);
  }

  @inline static ownStones(ply: i32): i32 {
    return Packed.total(load<u64>(Packed.address(ply)));
  }

  @inline static otherStones(ply: i32): i32 {
    return Packed.total(load<u64>(Packed.address(ply), 8));
  }

  @inline static same(ply: i32, earlier: i32): bool {
    return !v128.any_true(v128.xor(v128.load(Packed.address(ply)), v128.load(Packed.address(earlier))));
  }

  @inline static hash(ply: i32): u64 {
    const own = load<u64>(Packed.address(ply)) * 0x9e3779b97f4a7c15;
    const other = load<u64>(Packed.address(ply), 8) * 0xc2b2ae3d27d4eb4f;
    return own ^ rotl<u64>(other, 31);
  }

  /** The stones of each move's bowl, a lane for each move. */
  @inline static sownCounts(ply: i32): v128 {
    return v128.and(v128.load64_splat(Packed.address(ply)), v128.load(IS_MOVE));
  }

  @inline static legalMoves(ply: i32): i32 {
    return i8x16.bitmask(i8x16.eq(Packed.sownCounts(ply), i8x16.splat(0))) ^ 0xffff;
  }

  @inline static sow(ply: i32, move: i32): i32 {
    const entry = (Packed.count(ply, move & 7) << 4) + move;
    const child = Packed.address(ply + 1);
    let after = i8x16.add(v128.load(Packed.address(ply)), v128.load(entry << 4, SOW_VECTORS));
    let outcome = <i32>load<i16>(entry << 2, SOW_FACTS);

    const alone = i8x16.bitmask(i8x16.eq(after, v128.load(ONES))) & load<u8>(entry << 2, FACT_LAST_BOWL);
    if (alone != 0) {
      const last = ctz(alone);
      const facing = Lap.facing(last);
      const victim = Packed.count(ply, facing) + load<u8>((entry << 4) + facing, SOW_VECTORS);
      if (victim > 0 || capture != CAPTURE_OPPOSITE) {
        outcome = (outcome + ((victim + 1) << GAIN_SHIFT)) | SCORED;
        const emptied = i64x2(i64(0xff) << i64(last << 3), i64(0xff) << i64((facing - 8) << 3));
        after = v128.andnot(after, emptied);
      }
    }

    v128.store(child, i64x2.shuffle(after, after, 1, 0));
    if (outcome & AGAIN) v128.store(child, after);
    if (!i64x2.all_true(after)) {
      const rows = Packed.total(i64x2.extract_lane(after, 0)) - Packed.total(i64x2.extract_lane(after, 1));
      outcome = (outcome + ((rows * leftoverSign) << GAIN_SHIFT)) | OVER;
    }
    return outcome;
  }

  /** Works out every move's promise at once, and returns the moves that capture or move again. */
  @inline static weighMoves(ply: i32): i32 {
    const zero = i8x16.splat(0);
    const board = v128.load(Packed.address(ply));
    const counts = Packed.sownCounts(ply);
    const lapSize = v128.load(LAP_SIZE);
    const toStore = v128.load(STEPS_TO_STORE);
    const endsInStore = v128.or(i8x16.eq(counts, toStore), i8x16.eq(counts, i8x16.add_sat_u(toStore, lapSize)));
    const again = v128.and(endsInStore, v128.load(MOVES_AGAIN));

    // The last stone's bowl is the origin less the count going left, plus it going right, round the ring.
    const origins = v128.load(ORIGINS);
    const goesLeft = v128.load(GOES_LEFT);
    const wraps = i8x16.ge_u(counts, v128.load(BOWLS));
    const steps = i8x16.sub(counts, v128.and(wraps, v128.load(RING_SIZE)));
    const last = i8x16.add(origins, i8x16.sub(v128.xor(steps, goesLeft), goesLeft));
    const inOwnRow = v128.and(i8x16.lt_u(last, v128.load(BOWLS)), i8x16.le_u(counts, lapSize));
    const wasEmpty = v128.or(i8x16.eq(i8x16.swizzle(board, last), zero), i8x16.eq(steps, zero));
    const victims = i8x16.sub(i8x16.swizzle(i8x16.swizzle(board, v128.load(FACING)), last), wraps);
    const allowed = v128.and(v128.load(MAY_CAPTURE), i8x16.ge_u(victims, v128.load(LEAST_VICTIM)));
    const captures = v128.andnot(v128.and(v128.and(inOwnRow, wasEmpty), allowed), i8x16.eq(counts, zero));

    const taken = v128.and(captures, i8x16.add_sat_u(victims, v128.load(ONES)));
    const stones = i8x16.sub(i8x16.min_u(taken, i8x16.splat(62)), i8x16.ge_u(counts, toStore));
    v128.store(PROMISES + (ply << 5), v128.or(stones, v128.and(again, i8x16.splat(<i8>PROMISE_AGAIN))));
    return i8x16.bitmask(v128.and(v128.or(again, captures), v128.load(IS_MOVE)));
  }
}

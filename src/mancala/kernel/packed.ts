/**
 * A position in one vector: up to 8 bowls a row and 255 stones in all. The mover's bowls are lanes 0 to 7 and the
 * other's 8 to 15, each from `a`. The stores are left out, so one position serves every score.
 */
import { AGAIN, CAPTURE_OPPOSITE, GAIN_SHIFT, OVER, EXTRA_TURN_SCORE, SCORED } from "./constants";
import { Lap, OWN_STORE } from "./laps";
import { POSITIONS, TACTICAL_SCORES, SOW_FACTS, SOW_VECTORS } from "./layout";
import { FACT_LAST_BOWL, FACT_LAST_SLOT, IS_MOVE, ONES, Sowing, STEPS_TO_STORE } from "./packed-tables";
import { Tactics } from "./packed-tactics";
import { capture, leftoverSign, relay } from "./settings";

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
    let entry = (Packed.count(ply, move & 7) << 4) + move;
    const child = Packed.address(ply + 1);
    let after = i8x16.add(v128.load(Packed.address(ply)), v128.load(entry << 4, SOW_VECTORS));
    let moveResult = <i32>load<i16>(entry << 2, SOW_FACTS);

    while (relay) {
      const last = <i32>load<u8>(entry << 2, FACT_LAST_SLOT);
      if (last >= OWN_STORE) break;
      v128.store(child, after);
      const count = <i32>load<u8>(child + last);
      if (count == 1) break;
      entry = Sowing.entry(last, move, count);
      after = i8x16.add(after, v128.load(entry << 4, SOW_VECTORS));
      moveResult = ((moveResult & ~SCORED) + load<i16>(entry << 2, SOW_FACTS)) | (moveResult & SCORED);
    }

    const alone = i8x16.bitmask(i8x16.eq(after, v128.load(ONES))) & load<u8>(entry << 2, FACT_LAST_BOWL);
    if (alone != 0) {
      const last = ctz(alone);
      const facing = Lap.facing(last);
      v128.store(child, after);
      const victim = <i32>load<u8>(child + facing);
      if (victim > 0 || capture != CAPTURE_OPPOSITE) {
        moveResult = (moveResult + ((victim + 1) << GAIN_SHIFT)) | SCORED;
        const emptied = i64x2(i64(0xff) << i64(last << 3), i64(0xff) << i64((facing - 8) << 3));
        after = v128.andnot(after, emptied);
      }
    }

    v128.store(child, i64x2.shuffle(after, after, 1, 0));
    if (moveResult & AGAIN) v128.store(child, after);
    if (!i64x2.all_true(after)) {
      const rows = Packed.total(i64x2.extract_lane(after, 0)) - Packed.total(i64x2.extract_lane(after, 1));
      moveResult = (moveResult + ((rows * leftoverSign) << GAIN_SHIFT)) | OVER;
    }
    return moveResult;
  }

  /** Works out every move's tactical score at once, from its first sowing. */
  @inline static scoreTactics(ply: i32): void {
    const counts = Packed.sownCounts(ply);
    const again = Tactics.movesAgain(counts);
    const taken = Tactics.captured(v128.load(Packed.address(ply)), counts, Tactics.lastBowls(counts));
    const reachesStore = i8x16.ge_u(counts, v128.load(STEPS_TO_STORE));
    const stones = i8x16.sub(i8x16.min_u(taken, i8x16.splat(62)), reachesStore);
    v128.store(TACTICAL_SCORES + (ply << 5), v128.or(stones, v128.and(again, i8x16.splat(<i8>EXTRA_TURN_SCORE))));
  }

  @inline static threat(ply: i32): i32 {
    const counts = Packed.sownCounts(ply);
    const taken = Tactics.captured(v128.load(Packed.address(ply)), counts, Tactics.lastBowls(counts));
    return Tactics.threat(i8x16.extract_lane_u(Tactics.largest(taken, taken), 0), counts);
  }
}

/** Rows are ranked by the combinatorial number system: fewer stones rank lower, and so do stones nearer the store. */
import { BOWLS, FIRST_RANK, RANK_TERMS, SOWING_BYTES, SOWINGS } from "./layout";

export class Row {
  @inline static bowls(): i32 {
    return load<i32>(BOWLS);
  }

  @inline static lanes(): v128 {
    return i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  }

  @inline static term(lane: i32, stonesSoFar: u32): u32 {
    return load<u32>((lane << 10) + (stonesSoFar << 2), RANK_TERMS);
  }

  @inline static rank(row: usize): u32 {
    let rank: u32 = 0;
    let stones: u32 = 0;
    for (let lane = 0, bowls = Row.bowls(); lane < bowls; lane++) {
      stones += load<u8>(row + lane);
      rank += Row.term(lane, stones);
    }
    return rank;
  }

  @inline static firstRank(stones: i32): u32 {
    return load<u32>(stones << 2, FIRST_RANK);
  }

  /** The product's top byte is the sum of all eight, which cannot overflow. */
  @inline static total(row: v128): i32 {
    return <i32>((<u64>(i64x2.extract_lane(row, 0) + i64x2.extract_lane(row, 1)) * 0x0101010101010101) >> 56);
  }

  /** A bit for each lane with stones. */
  @inline static occupied(row: v128): i32 {
    return i8x16.bitmask(i8x16.eq(row, i8x16.splat(0))) ^ 0xffff;
  }

  @inline static sowing(row: usize, pit: i32): usize {
    return SOWINGS + (((<i32>load<u8>(row + pit)) << 5) + pit) * SOWING_BYTES;
  }
}

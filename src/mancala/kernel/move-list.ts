/** The moves of a ply, each with a rank of up to ±2^23. Most nodes need only the best, so nothing is sorted. */
import { MOVE_STRIDE } from "./constants";
import { MOVE_LISTS } from "./layout";

const LIST_BYTES: i32 = 2 * MOVE_STRIDE * 4;
const ABSENT: i32 = -(1 << 29);
/** The rank last taken is stored after the list. */
const CEILING: i32 = MOVE_LISTS + LIST_BYTES;

export class MoveList {
  @inline static clear(ply: i32): void {
    const absent = i32x4.splat(ABSENT);
    v128.store(ply << 7, absent, MOVE_LISTS);
    v128.store(ply << 7, absent, MOVE_LISTS + 16);
    v128.store(ply << 7, absent, MOVE_LISTS + 32);
    v128.store(ply << 7, absent, MOVE_LISTS + 48);
    if (WIDE) {
      v128.store(ply << 7, absent, MOVE_LISTS + 64);
      v128.store(ply << 7, absent, MOVE_LISTS + 80);
    }
    store<i32>(ply << 7, -ABSENT, CEILING);
  }

  @inline static add(ply: i32, move: i32, rank: i32): void {
    store<i32>((ply << 7) + (move << 2), (rank << 5) | move, MOVE_LISTS);
  }

  /** Finds the highest rank below the one last taken. Subtracting a higher rank wraps round to a huge unsigned gap. */
  @inline static takeBest(ply: i32): i32 {
    const list = MOVE_LISTS + (ply << 7);
    const top = load<i32>(ply << 7, CEILING) - 1;
    const tops = i32x4.splat(top);
    let gaps = i32x4.min_u(MoveList.leastGaps(list, tops), MoveList.leastGaps(list + 32, tops));
    if (WIDE) gaps = i32x4.min_u(gaps, MoveList.leastGaps(list + 64, tops));
    gaps = i32x4.min_u(gaps, i32x4.shuffle(gaps, gaps, 2, 3, 0, 1));
    gaps = i32x4.min_u(gaps, i32x4.shuffle(gaps, gaps, 1, 0, 3, 2));
    const best = top - i32x4.extract_lane(gaps, 0);
    store<i32>(ply << 7, best, CEILING);
    return best & 31;
  }

  /** The rank of the move last taken. */
  @inline static lastRank(ply: i32): i32 {
    return load<i32>(ply << 7, CEILING) >> 5;
  }

  @inline static leastGaps(eightRanks: i32, tops: v128): v128 {
    return i32x4.min_u(i32x4.sub(tops, v128.load(eightRanks)), i32x4.sub(tops, v128.load(eightRanks, 16)));
  }
}

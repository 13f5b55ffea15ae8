/** The order in which moves are tried. */
import { Cells } from "./cells";
import { MOVE_STRIDE } from "./constants";
import { glance } from "./horizon";
import { MERITS } from "./layout";
import { MoveList } from "./move-list";
import { Position } from "./position";
import { GLANCING_DEPTH } from "./selectivity";

const MAX_MERIT: i32 = 1 << 14;
const MAX_GLANCE: i32 = 1 << 22;

export class Ordering {
  /** Fills the ply's move list with `moves`. */
  @inline static rank(ply: i32, side: i32, moves: i32, depth: i32, quiet: i32): void {
    MoveList.clear(ply);
    if (depth >= GLANCING_DEPTH) Ordering.rankByGlance(ply, side, moves, quiet);
    else Ordering.rankByPromise(ply, side, moves);
  }

  /** Extra turns, then by the stones taken, then by how each move has done before. */
  @inline static rankByPromise(ply: i32, side: i32, moves: i32): void {
    Position.weighMoves(ply);
    for (let rest = moves; rest != 0; rest &= rest - 1) {
      const move = ctz(rest);
      const merit = Cells.int(MERITS, Ordering.meritIndex(ply, side, move));
      MoveList.add(ply, move, (Position.promise(ply, move) << 13) + merit);
    }
  }

  /** Far better, and worth its cost above a large subtree. A move's record counts for up to two stones. */
  static rankByGlance(ply: i32, side: i32, moves: i32, quiet: i32): void {
    for (let rest = moves; rest != 0; rest &= rest - 1) {
      const move = ctz(rest);
      const merit = Cells.int(MERITS, Ordering.meritIndex(ply, side, move));
      MoveList.add(ply, move, max(-MAX_GLANCE, min(MAX_GLANCE, glance(ply, side, move, quiet))) + (merit >> 7));
    }
  }

  /** Credits the move that cut the search off, and debits those that were tried in vain before it. */
  @inline static reward(ply: i32, side: i32, move: i32, failed: i32, depth: i32): void {
    const bonus = min(depth * depth * 16, 2048);
    Ordering.adjust(Ordering.meritIndex(ply, side, move), bonus);
    for (let rest = failed; rest != 0; rest &= rest - 1) {
      Ordering.adjust(Ordering.meritIndex(ply, side, ctz(rest)), -bonus);
    }
  }

  @inline static meritIndex(ply: i32, side: i32, move: i32): i32 {
    const count = Position.count(ply, WIDE ? move % MOVE_STRIDE : move & 7);
    return ((ply >> 8) << 11) + (side << 10) + (min(count, 31) << 5) + move;
  }

  /** A merit moves ever less as it nears ±MAX_MERIT, so old results fade. */
  @inline static adjust(index: i32, bonus: i32): void {
    const merit = Cells.int(MERITS, index);
    Cells.setInt(MERITS, index, max(-MAX_MERIT, merit + bonus - ((merit * abs(bonus)) >> 14)));
  }
}

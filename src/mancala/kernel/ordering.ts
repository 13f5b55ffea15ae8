/** The order in which moves are tried. */
import { Cells } from "./cells";
import { MOVE_STRIDE } from "./constants";
import { onePlyScore } from "./horizon";
import { HISTORY_SCORES } from "./layout";
import { MoveList } from "./move-list";
import { Position } from "./position";
import { ONE_PLY_ORDERING_DEPTH } from "./selectivity";

const MAX_HISTORY_SCORE: i32 = 1 << 14;
const MAX_ONE_PLY_SCORE: i32 = 1 << 22;

export class Ordering {
  /** Fills the ply's move list with `moves`. */
  @inline static rank(ply: i32, side: i32, moves: i32, depth: i32, quiet: i32): void {
    MoveList.clear(ply);
    if (depth >= ONE_PLY_ORDERING_DEPTH) Ordering.rankByOnePlyScore(ply, side, moves, quiet);
    else Ordering.rankByTactics(ply, side, moves);
  }

  /** Extra turns first, then by the stones taken, then by history score. */
  @inline static rankByTactics(ply: i32, side: i32, moves: i32): void {
    Position.scoreTactics(ply);
    for (let rest = moves; rest != 0; rest &= rest - 1) {
      const move = ctz(rest);
      const historyScore = Cells.int(HISTORY_SCORES, Ordering.historyIndex(ply, side, move));
      MoveList.add(ply, move, (Position.tacticalScore(ply, move) << 13) + historyScore);
    }
  }

  /** Slower but far more accurate, which pays above a large subtree. The history score adds up to two stones. */
  static rankByOnePlyScore(ply: i32, side: i32, moves: i32, quiet: i32): void {
    for (let rest = moves; rest != 0; rest &= rest - 1) {
      const move = ctz(rest);
      const historyScore = Cells.int(HISTORY_SCORES, Ordering.historyIndex(ply, side, move));
      MoveList.add(
        ply,
        move,
        max(-MAX_ONE_PLY_SCORE, min(MAX_ONE_PLY_SCORE, onePlyScore(ply, side, move, quiet))) + (historyScore >> 7),
      );
    }
  }

  /** History heuristic: rewards the move that caused a beta cutoff, and penalises those tried before it. */
  @inline static updateHistory(ply: i32, side: i32, move: i32, failed: i32, depth: i32): void {
    const bonus = min(depth * depth * 16, 2048);
    Ordering.adjust(Ordering.historyIndex(ply, side, move), bonus);
    for (let rest = failed; rest != 0; rest &= rest - 1) {
      Ordering.adjust(Ordering.historyIndex(ply, side, ctz(rest)), -bonus);
    }
  }

  @inline static historyIndex(ply: i32, side: i32, move: i32): i32 {
    const count = Position.count(ply, WIDE ? move % MOVE_STRIDE : move & 7);
    return ((ply >> 8) << 11) + (side << 10) + (min(count, 31) << 5) + move;
  }

  /** History gravity: a score changes less as it nears ±MAX_HISTORY_SCORE, so old results fade. */
  @inline static adjust(index: i32, bonus: i32): void {
    const historyScore = Cells.int(HISTORY_SCORES, index);
    Cells.setInt(
      HISTORY_SCORES,
      index,
      max(-MAX_HISTORY_SCORE, historyScore + bonus - ((historyScore * abs(bonus)) >> 14)),
    );
  }
}

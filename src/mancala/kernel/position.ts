/** The position at each ply, seen from its mover. WIDE is a constant, so each build keeps one form only. */
import { AGAIN, EXTRA_TURN_SCORE, GAIN_SHIFT, MOVE_STRIDE } from "./constants";
import { TACTICAL_SCORES } from "./layout";
import { Packed } from "./packed";
import { relay } from "./settings";
import { Wide } from "./wide";

export class Position {
  @inline static count(ply: i32, slot: i32): i32 {
    return WIDE ? Wide.count(ply, slot) : Packed.count(ply, slot);
  }

  @inline static ownStones(ply: i32): i32 {
    return WIDE ? Wide.rowTotal(ply, 0) : Packed.ownStones(ply);
  }

  @inline static otherStones(ply: i32): i32 {
    return WIDE ? Wide.rowTotal(ply, MOVE_STRIDE) : Packed.otherStones(ply);
  }

  @inline static same(ply: i32, earlier: i32): bool {
    return WIDE ? Wide.same(ply, earlier) : Packed.same(ply, earlier);
  }

  @inline static hash(ply: i32): u64 {
    return WIDE ? Wide.hash(ply) : Packed.hash(ply);
  }

  @inline static legalMoves(ply: i32): i32 {
    return WIDE ? Wide.legalMoves(ply) : Packed.legalMoves(ply);
  }

  /** Writes the position after `move` at the next ply, and returns the move's result. */
  @inline static sow(ply: i32, move: i32): i32 {
    return WIDE ? Wide.sow(ply, move) : Packed.sow(ply, move);
  }

  /** Writes each move's tactical score. The next ply's position may be overwritten. */
  @inline static scoreTactics(ply: i32): void {
    if (relay) Position.scoreTacticsByPlaying(ply);
    else if (WIDE) Wide.scoreTactics(ply);
    else Packed.scoreTactics(ply);
  }

  /** Only playing a relay shows where it ends. */
  private static scoreTacticsByPlaying(ply: i32): void {
    for (let moves = Position.legalMoves(ply); moves != 0; moves &= moves - 1) {
      const moveResult = Position.sow(ply, ctz(moves));
      const taken = max(0, min(moveResult >> GAIN_SHIFT, EXTRA_TURN_SCORE - 1));
      store<u8>((ply << 5) + ctz(moves), taken + (moveResult & AGAIN ? EXTRA_TURN_SCORE : 0), TACTICAL_SCORES);
    }
  }

  /** The mover's threat, as constants.ts defines it. */
  @inline static threat(ply: i32): i32 {
    return WIDE ? Wide.threat(ply) : Packed.threat(ply);
  }

  @inline static tacticalScore(ply: i32, move: i32): i32 {
    return load<u8>((ply << 5) + move, TACTICAL_SCORES);
  }
}

/** The position at each ply, seen from its mover. WIDE is a constant, so each build keeps one form only. */
import { MOVE_STRIDE } from "./constants";
import { TACTICAL_SCORES } from "./layout";
import { Packed } from "./packed";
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

  /** Writes each move's tactical score. */
  @inline static scoreTactics(ply: i32): void {
    if (WIDE) Wide.scoreTactics(ply);
    else Packed.scoreTactics(ply);
  }

  /** The mover's threat, as constants.ts defines it. */
  @inline static threat(ply: i32): i32 {
    return WIDE ? Wide.threat(ply) : Packed.threat(ply);
  }

  @inline static tacticalScore(ply: i32, move: i32): i32 {
    return load<u8>((ply << 5) + move, TACTICAL_SCORES);
  }
}

/** Scores for play that makes no progress: repetitions, and the approach of the quiet limit. */
import { MAX_HISTORY, STONE } from "./constants";
import { Position } from "./position";
import { quietLimit } from "./settings";

/** Within this many moves of the quiet limit, a score depends on how many are left. */
export const STALL_HORIZON: i32 = 16;

/** The earliest ply that holds a position. */
let firstPly: i32 = 0;
/** What the root's mover will give up to avoid a stall, like a chess engine's contempt for a draw. */
let contempt: i32 = 0;

export function setStalling(earliestPly: i32, rootContempt: i32): void {
  firstPly = earliestPly;
  contempt = rootContempt;
}

export class Stalling {
  /**
   * The length of the cycle that has led back to this position, or 0. Quiet moves alternate, and both players must
   * undo theirs, so a cycle has an even length of 4 or more.
   */
  @inline static cycleLength(ply: i32, quiet: i32): i32 {
    const earliest = max(firstPly, ply - min(quiet, MAX_HISTORY));
    let earlier = ply - 4;
    while (earlier >= earliest && !Position.same(ply, earlier)) earlier -= 2;
    return earlier >= earliest ? ply - earlier : 0;
  }

  @inline static rowsScore(ply: i32): i32 {
    return (Position.ownStones(ply) - Position.otherStones(ply)) * STONE;
  }

  /**
   * A cycle that is kept up ends in a stall, where each player takes their own row. Stones may cross between the rows
   * on the way round, so the rows count as they will be at the quiet limit. `side` is 0 for the root's mover.
   */
  @inline static repetitionScore(ply: i32, side: i32, quiet: i32, cycleLength: i32): i32 {
    const steps = (quietLimit - quiet) % cycleLength;
    const rows = Stalling.rowsScore(ply - cycleLength + steps);
    return (steps & 1 ? -rows : rows) - (side == 0 ? contempt : -contempt);
  }

  /** Draws an evaluation towards the stall's result as the limit nears, and makes waiting cost the root's mover. */
  @inline static adjust(ply: i32, side: i32, quiet: i32, score: i32): i32 {
    const nearness = max(0, STALL_HORIZON - (quietLimit - quiet));
    const drawn = nearness == 0 ? score : score + ((Stalling.rowsScore(ply) - score) >> 4) * nearness;
    const cost = (contempt * min(quiet, 32)) >> 5;
    return side == 0 ? drawn - cost : drawn + cost;
  }
}

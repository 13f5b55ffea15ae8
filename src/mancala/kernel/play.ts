/** One sowing, with the endings that depend on more than the bowls. */
import { Cells } from "./cells";
import { AGAIN, GAIN_SHIFT, OVER, SCORED } from "./constants";
import { LEADS } from "./layout";
import { Position } from "./position";
import { endAtMajority, quietLimit } from "./settings";

export class Game {
  /** Plays `move` after `quiet` quiet moves. When the game ends, the result's gain includes the rows. */
  @inline static play(ply: i32, move: i32, quiet: i32): i32 {
    const moveResult = Position.sow(ply, move);
    return endAtMajority || quiet + 1 >= quietLimit ? endEarly(ply, moveResult, quiet) : moveResult;
  }
}

function endEarly(ply: i32, moveResult: i32, quiet: i32): i32 {
  if (moveResult & OVER) return moveResult;
  const own = Position.ownStones(ply + 1);
  const other = Position.otherStones(ply + 1);
  const lead = Cells.int(LEADS, ply) + (moveResult >> GAIN_SHIFT);
  Cells.setInt(LEADS, ply + 1, moveResult & AGAIN ? lead : -lead);
  const stalled = !(moveResult & SCORED) && quiet + 1 >= quietLimit;
  if (!stalled && !(endAtMajority && abs(lead) > own + other)) return moveResult;
  return (moveResult + ((moveResult & AGAIN ? own - other : other - own) << GAIN_SHIFT)) | OVER;
}

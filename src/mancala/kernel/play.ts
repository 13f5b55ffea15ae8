/** One sowing, with the endings that depend on more than the bowls. */
import { Cells } from "./cells";
import { AGAIN, GAIN_SHIFT, OVER, SCORED } from "./constants";
import { LEADS } from "./layout";
import { Position } from "./position";
import { endAtMajority, quietLimit } from "./settings";

export class Game {
  /** Plays `move` after `quiet` quiet moves. When the game ends, the outcome's gain includes the rows. */
  @inline static play(ply: i32, move: i32, quiet: i32): i32 {
    const outcome = Position.sow(ply, move);
    return endAtMajority || quiet + 1 >= quietLimit ? endEarly(ply, outcome, quiet) : outcome;
  }
}

function endEarly(ply: i32, outcome: i32, quiet: i32): i32 {
  if (outcome & OVER) return outcome;
  const own = Position.ownStones(ply + 1);
  const other = Position.otherStones(ply + 1);
  const lead = Cells.int(LEADS, ply) + (outcome >> GAIN_SHIFT);
  Cells.setInt(LEADS, ply + 1, outcome & AGAIN ? lead : -lead);
  const stalled = !(outcome & SCORED) && quiet + 1 >= quietLimit;
  if (!stalled && !(endAtMajority && abs(lead) > own + other)) return outcome;
  return (outcome + ((outcome & AGAIN ? own - other : other - own) << GAIN_SHIFT)) | OVER;
}

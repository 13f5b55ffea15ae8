import { Position } from "./position";
import { leftoverSign } from "./settings";

export class Evaluation {
  /** The mover's likely gain from here on. Stones in one's own row count for a little. */
  @inline static of(ply: i32): i32 {
    return (Position.ownStones(ply) - Position.otherStones(ply)) * leftoverSign * 8;
  }
}

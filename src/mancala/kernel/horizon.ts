/** Static evaluation, used at the horizon and for move ordering. */
import { AGAIN, GAIN_SHIFT, OVER, SCORED, STONE } from "./constants";
import { Evaluation } from "./evaluation";
import { Game } from "./play";
import { Position } from "./position";
import { Progress } from "./progress";
import { Stalling } from "./stalling";

/** The evaluation, adjusted for stalls and clamped to the stones left in the bowls. */
export function estimate(ply: i32, side: i32, quiet: i32): i32 {
  const most = (Position.ownStones(ply) + Position.otherStones(ply)) * STONE;
  return max(-most, min(most, Stalling.adjust(ply, side, quiet, Evaluation.of(ply))));
}

/** A move's gain, plus the estimate of the position after it. */
export function onePlyScore(ply: i32, side: i32, move: i32, quiet: i32): i32 {
  Progress.countMove();
  const moveResult = Game.play(ply, move, quiet);
  const gain = (moveResult >> GAIN_SHIFT) * STONE;
  if (moveResult & OVER) return gain;
  if (moveResult & AGAIN) return gain + estimate(ply + 1, side, 0);
  return gain - estimate(ply + 1, side ^ 1, moveResult & SCORED ? 0 : quiet + 1);
}

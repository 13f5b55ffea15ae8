/** Judging a position without a search. */
import { AGAIN, GAIN_SHIFT, OVER, SCORED, STONE } from "./constants";
import { Evaluation } from "./evaluation";
import { Game } from "./play";
import { Position } from "./position";
import { Progress } from "./progress";
import { Stalling } from "./stalling";

/** The evaluation, within what the stones left allow. */
export function estimate(ply: i32, side: i32, quiet: i32): i32 {
  const most = (Position.ownStones(ply) + Position.otherStones(ply)) * STONE;
  return max(-most, min(most, Stalling.adjust(ply, side, quiet, Evaluation.of(ply))));
}

/** A move's gain, plus the estimate of the position after it. */
export function glance(ply: i32, side: i32, move: i32, quiet: i32): i32 {
  Progress.countMove();
  const outcome = Game.play(ply, move, quiet);
  const gain = (outcome >> GAIN_SHIFT) * STONE;
  if (outcome & OVER) return gain;
  if (outcome & AGAIN) return gain + estimate(ply + 1, side, 0);
  return gain - estimate(ply + 1, side ^ 1, outcome & SCORED ? 0 : quiet + 1);
}

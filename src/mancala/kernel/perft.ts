import { OVER, SCORED } from "./constants";
import { Game } from "./play";
import { Position } from "./position";

/** The number of sequences of exactly `depth` sowings, for a depth of 1 or more. */
export function perft(ply: i32, depth: i32, quiet: i32): f64 {
  let moves = Position.legalMoves(ply);
  if (depth == 1) return popcnt(moves);
  let total: f64 = 0;
  for (; moves != 0; moves &= moves - 1) {
    const moveResult = Game.play(ply, ctz(moves), quiet);
    if (!(moveResult & OVER)) total += perft(ply + 1, depth - 1, moveResult & SCORED ? 0 : quiet + 1);
  }
  return total;
}

/** The plain alpha-beta that labels positions. It is apart from the engine's search, so tuning that leaves the weights reproducible. */
import { AGAIN, GAIN_SHIFT, INFINITE, OVER, STONE } from "../constants";
import { MoveList } from "../move-list";
import { Network } from "../network";
import { Packed } from "../packed";
import { Position } from "../position";

export let bestRootMove: i32 = 0;

export function labelSearch(ply: i32, depth: i32, alpha: i32, beta: i32): i32 {
  if (depth == 0) return Network.score(ply);
  Position.scoreTactics(ply);
  MoveList.clear(ply);
  const moves = Packed.legalMoves(ply);
  for (let rest = moves; rest != 0; rest &= rest - 1) MoveList.add(ply, ctz(rest), rank(ply, ctz(rest), depth));

  let best = -INFINITE;
  for (let tried = 0, count = min(popcnt(moves), width(ply, depth)); tried < count && best < beta; tried++) {
    const move = MoveList.takeBest(ply);
    const score = scoreOf(ply, move, depth, max(alpha, best), beta);
    if (score > best && ply == 0) bestRootMove = move;
    best = max(best, score);
  }
  return best;
}

/** Only the moves that look best one sowing ahead are followed further. */
function width(ply: i32, depth: i32): i32 {
  if (depth == 1) return 16;
  return ply == 0 ? 6 : 4;
}

function rank(ply: i32, move: i32, depth: i32): i32 {
  return depth == 1 ? Position.tacticalScore(ply, move) : scoreOf(ply, move, 1, -INFINITE, INFINITE);
}

function scoreOf(ply: i32, move: i32, depth: i32, alpha: i32, beta: i32): i32 {
  const moveResult = Packed.sow(ply, move);
  const gain = (moveResult >> GAIN_SHIFT) * STONE;
  if (moveResult & OVER) return gain;
  if (moveResult & AGAIN) return gain + labelSearch(ply + 1, depth - 1, alpha - gain, beta - gain);
  return gain - labelSearch(ply + 1, depth - 1, gain - beta, gain - alpha);
}

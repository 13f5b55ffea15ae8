/** Principal-variation search for the mover's future gain. `side` is 0 when the root's mover is to move. */
import { Cells } from "./cells";
import {
  AGAIN,
  LOWER_BOUND,
  UPPER_BOUND,
  EXACT,
  GAIN_SHIFT,
  INFINITE,
  MAX_HISTORY,
  MAX_LINE,
  NO_MOVE,
} from "./constants";
import { OVER, PLY_SPAN, SCORED, SOLVED_DEPTH, STONE } from "./constants";
import { estimate } from "./horizon";
import { LEADS, LINES } from "./layout";
import { MoveList } from "./move-list";
import { Ordering } from "./ordering";
import { Game } from "./play";
import { Position } from "./position";
import { estimateCount, Progress, wasStopped } from "./progress";
import { ALL_MOVES, REVERSE_FUTILITY_DEPTH, Selectivity } from "./selectivity";
import { endAtMajority, quietLimit } from "./settings";
import { STALL_HORIZON, Stalling } from "./stalling";
import { Table } from "./table";

const LAST_PLY: i32 = MAX_HISTORY + MAX_LINE - 2;

/** The score of one move of the root, searched to `depth` sowings. Its line is left at the next ply. */
export function searchRootMove(ply: i32, move: i32, depth: i32, quiet: i32, alpha: i32, beta: i32): i32 {
  Cells.setByte(LINES, (ply + 1) * MAX_LINE, NO_MOVE);
  Progress.countMove();
  return Search.after(ply, 0, Game.play(ply, move, quiet), depth - 1, quiet, alpha, beta);
}

class Search {
  /** The mover's score for a move that has just been played, with `depth` sowings still to search. */
  @inline static after(ply: i32, side: i32, moveResult: i32, depth: i32, quiet: i32, alpha: i32, beta: i32): i32 {
    const gain = (moveResult >> GAIN_SHIFT) * STONE;
    if (moveResult & OVER) return gain;
    if (moveResult & AGAIN) return gain + search(ply + 1, side, depth, 0, alpha - gain, beta - gain);
    return gain - search(ply + 1, side ^ 1, depth, moveResult & SCORED ? 0 : quiet + 1, gain - beta, gain - alpha);
  }

  /** What a score depends on besides the bowls: a near quiet limit, and the lead where a majority ends the game. */
  @inline static context(ply: i32, depth: i32, quiet: i32): i32 {
    const left = quietLimit - quiet;
    const stall = left <= STALL_HORIZON + depth ? left : 0;
    return endAtMajority ? stall + (Cells.int(LEADS, ply) << 8) : stall;
  }
}

export function search(ply: i32, side: i32, depth: i32, quiet: i32, alpha: i32, beta: i32): i32 {
  const isPvNode = beta - alpha > 1;

  // 1. Bounds: nobody can gain more than the stones that are left.
  const most = (Position.ownStones(ply) + Position.otherStones(ply)) * STONE;
  if (most <= alpha) return most;
  if (-most >= beta) return -most;

  // 2. Stop at the horizon, and at a repetition unless the search can play it out to the quiet limit.
  if (quiet >= 4 && depth < quietLimit - quiet) {
    const cycleLength = Stalling.cycleLength(ply, quiet);
    if (cycleLength > 0) return asEstimate(Stalling.repetitionScore(ply, side, quiet, cycleLength));
  }
  if (depth <= 0 || (ply & (PLY_SPAN - 1)) >= LAST_PLY) return asEstimate(estimate(ply, side, quiet));
  Progress.poll();

  // 3. Reverse futility pruning: near the horizon, return an estimate that is far above beta.
  let moveLimit = ALL_MOVES;
  if (!isPvNode && depth <= REVERSE_FUTILITY_DEPTH) {
    const score = estimate(ply, side, quiet);
    if (score - Selectivity.margin(depth) >= beta) return asEstimate(score);
    moveLimit = Selectivity.lateMoveLimit(depth, alpha - score);
  }

  // 4. Transposition table. A PV node takes only the move from it, so that the best line is complete.
  const context = Search.context(ply, depth, quiet);
  let moves = Position.legalMoves(ply);
  let move = NO_MOVE;
  if (depth >= 2) {
    Table.find(ply, context);
    const known = Table.score();
    if (!isPvNode && Table.depth() >= depth && Table.bound() & (known >= beta ? LOWER_BOUND : UPPER_BOUND)) {
      return Table.depth() == SOLVED_DEPTH ? known : asEstimate(known);
    }
    if (moves & (1 << Table.move())) move = Table.move();
  }

  // 5. Search the first move with the full window, and the others with a null window. Late moves are pruned or reduced.
  const estimatesBefore = estimateCount();
  let best = -INFINITE;
  let bestMove = move;
  let bound = UPPER_BOUND;
  let failed = 0;
  let listed = false;
  for (let tried = 0; moves != 0; move = NO_MOVE, tried++) {
    if (tried >= moveLimit) {
      Progress.countEstimate();
      break;
    }
    if (move == NO_MOVE) {
      if (!listed) Ordering.rank(ply, side, moves, depth, quiet);
      listed = true;
      move = MoveList.takeBest(ply);
    }
    moves ^= 1 << move;
    Progress.countMove();
    const estimatesBeforeMove = estimateCount();
    const moveResult = Game.play(ply, move, quiet);
    if (isPvNode) Cells.setByte(LINES, (ply + 1) * MAX_LINE, NO_MOVE);
    const next = depth - 1 + Selectivity.extension(moveResult, tried);
    let score = alpha + 1;
    if (tried > 0) {
      const reduction = Selectivity.reduction(depth, tried, alpha - MoveList.lastRank(ply), isPvNode);
      if (reduction > 0) score = Search.after(ply, side, moveResult, next - reduction, quiet, alpha, alpha + 1);
      if (score > alpha) score = Search.after(ply, side, moveResult, next, quiet, alpha, alpha + 1);
    }
    if (tried == 0 || (score > alpha && score < beta))
      score = Search.after(ply, side, moveResult, next, quiet, alpha, beta);
    if (wasStopped()) return 0;

    best = max(best, score);
    if (score > alpha) {
      bestMove = move;
      if (isPvNode) extendLine(ply, move);
      if (score >= beta) {
        Ordering.updateHistory(ply, side, move, failed, depth);
        Progress.discardEstimates(estimatesBefore, estimatesBeforeMove);
        bound = LOWER_BOUND;
        break;
      }
      alpha = score;
      bound = EXACT;
    }
    failed |= 1 << move;
  }

  // 6. Store the result in the transposition table.
  if (depth >= 2)
    Table.save(ply, context, bestMove, estimateCount() == estimatesBefore ? SOLVED_DEPTH : depth, bound, best);
  return best;
}

/** Returns `score`, and records that it is an estimate. */
function asEstimate(score: i32): i32 {
  Progress.countEstimate();
  return score;
}

function extendLine(ply: i32, move: i32): void {
  let at = ply * MAX_LINE;
  Cells.setByte(LINES, at, move);
  for (let next = move; next != NO_MOVE; at++) {
    next = Cells.byte(LINES, at + MAX_LINE);
    Cells.setByte(LINES, at + 1, next);
  }
}

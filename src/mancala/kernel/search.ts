/** Principal-variation search for the mover's future gain. `side` is 0 when the root's mover is to move. */
import { Cells } from "./cells";
import { AGAIN, AT_LEAST, AT_MOST, EXACT, GAIN_SHIFT, INFINITE, MAX_PLY, NO_MOVE, OVER } from "./constants";
import { SCORED, SOLVED_DEPTH, STONE } from "./constants";
import { Evaluation } from "./evaluation";
import { shouldStop } from "./host";
import { LEADS, LINES } from "./layout";
import { MoveList } from "./move-list";
import { Ordering } from "./ordering";
import { Game } from "./play";
import { Position } from "./position";
import { endAtMajority, quietLimit } from "./settings";
import { STALL_HORIZON, Stalling } from "./stalling";
import { Table } from "./table";

const MOVES_BETWEEN_POLLS: i32 = 1024;

let polledMoves: f64 = 0;
let unpolledMoves: i32 = 0;
let stopped: bool = false;
/** Rises whenever a score rests on an estimate. A search that leaves it alone has solved its position. */
let guesses: i32 = 0;

export function beginSearch(): void {
  polledMoves = 0;
  unpolledMoves = 0;
  stopped = false;
}

export function movesPlayed(): f64 {
  return polledMoves + unpolledMoves;
}

export function wasStopped(): bool {
  return stopped;
}

export function guessCount(): i32 {
  return guesses;
}

/** The score of one move of the root, searched to `depth` sowings. Its line is left at ply 1. */
export function searchRootMove(move: i32, depth: i32, quiet: i32, alpha: i32, beta: i32): i32 {
  Cells.setByte(LINES, MAX_PLY, NO_MOVE);
  unpolledMoves++;
  return Search.after(0, 0, Game.play(0, move, quiet), depth - 1, quiet, alpha, beta);
}

class Search {
  /** The mover's score for a move that has just been played, with `depth` sowings still to search. */
  @inline static after(ply: i32, side: i32, outcome: i32, depth: i32, quiet: i32, alpha: i32, beta: i32): i32 {
    const gain = (outcome >> GAIN_SHIFT) * STONE;
    if (outcome & OVER) return gain;
    if (outcome & AGAIN) return gain + search(ply + 1, side, depth, 0, alpha - gain, beta - gain);
    const nextQuiet = outcome & SCORED ? 0 : quiet + 1;
    if (depth == 1 && beta - alpha == 1 && nextQuiet < 4)
      return gain - lastSowing(ply + 1, side ^ 1, nextQuiet, gain - alpha);
    return gain - search(ply + 1, side ^ 1, depth, nextQuiet, gain - beta, gain - alpha);
  }

  @inline static estimate(ply: i32, side: i32, quiet: i32): i32 {
    guesses++;
    return Stalling.adjust(ply, side, quiet, Evaluation.of(ply));
  }

  /** What a score depends on besides the bowls: a near quiet limit, and the lead where a majority ends the game. */
  @inline static context(ply: i32, depth: i32, quiet: i32): i32 {
    const left = quietLimit - quiet;
    const stall = left <= STALL_HORIZON + depth ? left : 0;
    return endAtMajority ? stall + (Cells.int(LEADS, ply) << 8) : stall;
  }
}

export function search(ply: i32, side: i32, depth: i32, quiet: i32, alpha: i32, beta: i32): i32 {
  const onLine = beta - alpha > 1;
  if (unpolledMoves >= MOVES_BETWEEN_POLLS) poll();

  // 1. Stop at the horizon and at a repetition.
  if (depth <= 0 || ply >= MAX_PLY - 2) return Search.estimate(ply, side, quiet);
  if (quiet >= 4 && Stalling.repeats(ply, quiet)) {
    guesses++;
    return Stalling.repetitionScore(ply, side);
  }

  // 2. Use the table. On the best line only its move is used, so that the line comes out whole.
  const context = Search.context(ply, depth, quiet);
  let moves = Position.legalMoves(ply);
  let move = NO_MOVE;
  if (depth >= 2) {
    Table.find(ply, context);
    const known = Table.score();
    if (!onLine && Table.depth() >= depth && Table.bound() & (known >= beta ? AT_LEAST : AT_MOST)) {
      if (Table.depth() != SOLVED_DEPTH) guesses++;
      return known;
    }
    if (moves & (1 << Table.move())) move = Table.move();
  }

  // 3. Search the first move with the whole window, and only try to refute the others.
  const guessesBefore = guesses;
  let best = -INFINITE;
  let bestMove = move;
  let bound = AT_MOST;
  let failed = 0;
  let listed = false;
  for (; moves != 0; move = NO_MOVE) {
    if (move == NO_MOVE) {
      if (!listed) Ordering.rank(ply, side, moves);
      listed = true;
      move = MoveList.takeBest(ply);
    }
    moves ^= 1 << move;
    unpolledMoves++;
    const outcome = Game.play(ply, move, quiet);
    if (onLine) Cells.setByte(LINES, (ply + 1) * MAX_PLY, NO_MOVE);
    let score = Search.after(ply, side, outcome, depth - 1, quiet, alpha, failed == 0 ? beta : alpha + 1);
    if (failed != 0 && score > alpha && score < beta) {
      score = Search.after(ply, side, outcome, depth - 1, quiet, alpha, beta);
    }
    if (stopped) return 0;

    best = max(best, score);
    if (score > alpha) {
      bestMove = move;
      if (onLine) extendLine(ply, move);
      if (score >= beta) {
        Ordering.reward(ply, side, move, failed, depth);
        bound = AT_LEAST;
        break;
      }
      alpha = score;
      bound = EXACT;
    }
    failed |= 1 << move;
  }

  // 4. Remember the result.
  if (depth >= 2) Table.save(ply, context, bestMove, guesses == guessesBefore ? SOLVED_DEPTH : depth, bound, best);
  return best;
}

/** The last ply off the best line, where most moves are played. Ranking them would cost more than it saves. */
function lastSowing(ply: i32, side: i32, quiet: i32, beta: i32): i32 {
  const forcing = Position.weighMoves(ply);
  let later = Position.legalMoves(ply) ^ forcing;
  let moves = forcing;
  let best = -INFINITE;
  while (best < beta) {
    if (moves == 0) {
      if (later == 0) break;
      moves = later;
      later = 0;
    }
    unpolledMoves++;
    const outcome = Game.play(ply, ctz(moves), quiet);
    moves &= moves - 1;
    let score = (outcome >> GAIN_SHIFT) * STONE;
    if (!(outcome & OVER)) {
      const turn = outcome & AGAIN ? 0 : 1;
      score += (1 - 2 * turn) * Search.estimate(ply + 1, side ^ turn, outcome & SCORED ? 0 : quiet + 1);
    }
    best = max(best, score);
  }
  return best;
}

function poll(): void {
  polledMoves += unpolledMoves;
  unpolledMoves = 0;
  if (shouldStop()) stopped = true;
}

function extendLine(ply: i32, move: i32): void {
  let at = ply * MAX_PLY;
  Cells.setByte(LINES, at, move);
  for (let next = move; next != NO_MOVE; at++) {
    next = Cells.byte(LINES, at + MAX_PLY);
    Cells.setByte(LINES, at + 1, next);
  }
}

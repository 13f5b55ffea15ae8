/** One search on one kernel, from its limits to its result. */
import { checkInteger } from "../../common/arguments.js";
import { InputError } from "../../common/errors.js";
import { MAX_DEPTH } from "../defaults.js";
import { hasMajority, leadOf, type Position } from "../position.js";
import { type Clock, Deadline } from "./clock.js";
import { IterativeDeepening, type ScoredMove } from "./iterative-deepening.js";
import type { Kernel } from "./kernel.js";

export interface SearchOptions {
  /** The answer comes within this time: 1 unless given, or unlimited if `depth` is. */
  seconds?: number;
  depth?: number;
  /** The game's earlier positions, oldest first, so that repetitions are seen. */
  history?: readonly Position[];
  /** Score every legal move, not only the best. It costs some depth. */
  everyMove?: boolean;
  /** Called after each completed depth. */
  onDepth?: (result: SearchResult) => void;
}

export interface SearchResult extends ScoredMove {
  /** With `everyMove`: all legal moves, best first. */
  moves?: ScoredMove[];
  /** The mover's result, once the stores or an exact score leave no doubt. */
  decided: "win" | "loss" | "draw" | null;
  /** The moves played in the search. */
  nodes: number;
  seconds: number;
}

/** Starts the clock. */
export function deadlineFor(
  { depth, seconds = depth === undefined ? 1 : Infinity }: SearchOptions,
  clock: Clock,
): Deadline {
  if (!(seconds > 0)) throw new InputError("seconds must be above 0");
  if (depth !== undefined) checkInteger("depth", depth, 1, MAX_DEPTH);
  return new Deadline(clock, seconds);
}

export function runSearch(
  kernel: Kernel,
  position: Position,
  options: SearchOptions,
  deadline: Deadline,
): SearchResult {
  const { depth = MAX_DEPTH, history = [], everyMove, onDepth } = options;
  kernel.shouldStop = () => deadline.isNear();
  const deepening = new IterativeDeepening(kernel, position, history);
  const result = (): SearchResult => ({
    ...deepening.scoredMoves[0],
    // The best move's own score may be exact while a move with an estimated score is really better.
    exact: deepening.solved,
    ...(everyMove && { moves: [...deepening.scoredMoves] }),
    decided: decidedResult(position, deepening),
    nodes: kernel.exports.movesPlayed(),
    seconds: deadline.elapsed(),
  });
  for (let next = 1; next <= depth && !deepening.solved; next++) {
    if (next > 1 && deadline.isNear()) break;
    const completed = everyMove ? deepening.deepenAll(next) : deepening.deepenBest(next);
    if (!completed) break;
    onDepth?.(result());
  }
  return result();
}

function decidedResult(
  { board, player }: Position,
  { solved, scoredMoves }: IterativeDeepening,
): SearchResult["decided"] {
  if (!solved && !hasMajority(board)) return null;
  const margin = solved ? scoredMoves[0].score : leadOf(board, player);
  if (margin === 0) return "draw";
  return margin > 0 ? "win" : "loss";
}

/** One search on one kernel, from its limits to its result. */
import { InputError } from "../../common/errors.js";
import { hasMajority, leadOf, type Position } from "../position.js";
import { type Clock, Deadline } from "./clock.js";
import { Deepening, type Verdict } from "./deepening.js";
import type { Kernel } from "./kernel.js";

export const MAX_DEPTH = 100;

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

export interface SearchResult extends Verdict {
  /** With `everyMove`: all legal moves, best first. */
  moves?: Verdict[];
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
  if (depth !== undefined && (!Number.isInteger(depth) || depth < 1 || depth > MAX_DEPTH)) {
    throw new InputError(`depth must be a whole number from 1 to ${MAX_DEPTH}`);
  }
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
  const deepening = new Deepening(kernel, position, history);
  const result = (): SearchResult => ({
    ...deepening.verdicts[0],
    // The best move's own score may be exact while an unsettled move is really better.
    exact: deepening.settled,
    ...(everyMove && { moves: [...deepening.verdicts] }),
    decided: decidedResult(position, deepening),
    nodes: kernel.exports.movesPlayed(),
    seconds: deadline.elapsed(),
  });
  for (let next = 1; next <= depth && !deepening.settled; next++) {
    if (next > 1 && deadline.isNear()) break;
    if (!(everyMove ? deepening.deepenAll(next) : deepening.deepenBest(next))) break;
    onDepth?.(result());
  }
  return result();
}

function decidedResult({ board, player }: Position, { settled, verdicts }: Deepening): SearchResult["decided"] {
  if (!settled && !hasMajority(board)) return null;
  const margin = settled ? verdicts[0].score : leadOf(board, player);
  return margin === 0 ? "draw" : margin > 0 ? "win" : "loss";
}

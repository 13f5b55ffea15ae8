/** Iterative deepening over the root's moves. The kernel searches below them. */
import { legalMoves } from "../game.js";
import { leadOf, type Move, opponent, type Position, stonesInBowls } from "../position.js";
import { INFINITE, type Kernel, MAX_HISTORY, STONE } from "./kernel.js";

export interface Verdict {
  move: Move;
  /** The mover's expected final store minus the other's, in stones. */
  score: number;
  /** Best play, starting with `move`. */
  line: Move[];
  /** The deepest search, in sowings, that this move has been through. */
  depth: number;
  /** Whether the score rests on finished games alone. */
  exact: boolean;
}

/** The most that a leader gives up to keep the game moving, in stones. */
const MAX_IMPATIENCE = 3;

export class Deepening {
  /** The best move so far. It is legal from the start, so the search may be abandoned at any moment. */
  best: Verdict;
  readonly #kernel: Kernel;
  readonly #moves: number[];
  readonly #quiet: number;
  readonly #lead: number;

  constructor(kernel: Kernel, position: Position, history: readonly Position[]) {
    const { exports, rules } = kernel;
    this.#kernel = kernel;
    this.#quiet = kernel.setRoot(position);
    this.#lead = leadOf(position.board, position.player);
    const earlier = quietRunBefore(position, history);
    earlier.forEach((before, i) => kernel.setPosition(-1 - i, before));
    const impatience = Math.max(-MAX_IMPATIENCE, Math.min(MAX_IMPATIENCE, this.#lead / 8));
    exports.setStalling(earlier.length, Math.round(impatience * STONE));
    exports.ageTable();
    exports.beginSearch();
    this.#moves = legalMoves(rules, position).map((move) => kernel.encode(move));
    this.#moves.sort((a, b) => exports.promise(b) - exports.promise(a));
    const move = kernel.decode(this.#moves[0]);
    this.best = { move, score: this.#lead, line: [move], depth: 0, exact: false };
  }

  /** Searches every move to `depth`. Returns false if it was stopped; what it had settled by then still counts. */
  deepen(depth: number): boolean {
    const { exports } = this.#kernel;
    const guessesBefore = exports.guessCount();
    let alpha = -INFINITE;
    for (const [index, move] of [...this.#moves].entries()) {
      if (index > 0 && exports.searchRootMove(move, depth, this.#quiet, alpha, alpha + 1) <= alpha) {
        if (exports.wasStopped()) return false;
        continue;
      }
      const gain = exports.searchRootMove(move, depth, this.#quiet, alpha, INFINITE);
      if (exports.wasStopped()) return false;
      if (gain <= alpha) continue;
      alpha = gain;
      this.#moves.unshift(...this.#moves.splice(index, 1));
      const line = [this.#kernel.decode(move), ...this.#kernel.continuation()];
      this.best = { move: line[0], score: this.#lead + gain / STONE, line, depth, exact: false };
    }
    this.best.exact = exports.guessCount() === guessesBefore;
    return true;
  }
}

/** The positions that led here by quiet moves alone, latest first: the only ones that can come again. */
function quietRunBefore(position: Position, history: readonly Position[]): Position[] {
  const run: Position[] = [];
  for (const before of history.slice(-MAX_HISTORY).reverse()) {
    const after = run.at(-1) ?? position;
    if (before.player !== opponent(after.player) || stonesInBowls(before.board) !== stonesInBowls(after.board)) break;
    run.push(before);
  }
  return run;
}

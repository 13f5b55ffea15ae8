/** Iterative deepening over the root's moves. The kernel searches below them. */
import { legalMoves } from "../game.js";
import { bowlsOf, leadOf, type Move, opponent, type Position, stonesInBowls, sum } from "../position.js";
import { INFINITE, type Kernel, MAX_HISTORY, STONE } from "./kernel.js";

export interface Verdict {
  move: Move;
  /** The mover's expected final store minus the other's, in stones. */
  score: number;
  /** Best play, starting with `move`. */
  line: Move[];
  /** The depth of the search that gave the score. Promising lines go deeper, and poor ones less deep. */
  depth: number;
  /** Whether the score rests on finished games alone. */
  exact: boolean;
}

/** The most that the mover gives up to keep the game moving, in stones. */
const MAX_IMPATIENCE = 3;
/** A search first tries a window this wide on each side of the expected score. */
const ASPIRATION = STONE;

export class Deepening {
  /** Best first. They are legal from the start, so the search may be abandoned at any moment. */
  readonly verdicts: Verdict[];
  /** Whether deeper searches would change nothing. */
  settled = false;
  readonly #kernel: Kernel;
  readonly #quiet: number;
  readonly #lead: number;

  constructor(kernel: Kernel, position: Position, history: readonly Position[]) {
    const { exports, rules, root } = kernel;
    this.#kernel = kernel;
    this.#quiet = kernel.setRoot(position);
    this.#lead = leadOf(position.board, position.player);
    const earlier = quietRunBefore(position, history);
    earlier.forEach((before, i) => kernel.setPosition(root - 1 - i, before));
    exports.setStalling(root - earlier.length, Math.round(impatience(position) * STONE));
    kernel.chooseEvaluation(position.board);
    exports.ageTable();
    exports.beginSearch();
    const promise = (move: Move): number => exports.promise(root, kernel.encode(move));
    this.verdicts = legalMoves(rules, position)
      .sort((a, b) => promise(b) - promise(a))
      .map((move) => ({ move, score: this.#lead, line: [move], depth: 0, exact: false }));
  }

  /** Finds the best move at `depth`. Returns false if it was stopped; what it had settled by then still counts. */
  deepenBest(depth: number): boolean {
    const { exports } = this.#kernel;
    const guessesBefore = exports.guessCount();
    let alpha = -INFINITE;
    for (const [index, earlier] of [...this.verdicts].entries()) {
      const refuted = index > 0 && this.#gain(earlier.move, depth, alpha, alpha + 1) <= alpha;
      const verdict = refuted ? undefined : this.#judge(earlier, depth, this.verdicts[0]);
      if (exports.wasStopped()) return false;
      if (!verdict || this.#gainOf(verdict) <= alpha) continue;
      alpha = this.#gainOf(verdict);
      this.verdicts.splice(index, 1);
      this.verdicts.unshift({ ...verdict, exact: false });
    }
    this.settled = this.verdicts[0].exact = exports.guessCount() === guessesBefore;
    return true;
  }

  /** Scores every move at `depth`. Scores of different depths do not compare, so a stopped round counts for nothing. */
  deepenAll(depth: number): boolean {
    const judged: Verdict[] = [];
    for (const earlier of this.verdicts) {
      judged.push(earlier.exact ? earlier : this.#judge(earlier, depth, earlier));
      if (this.#kernel.exports.wasStopped()) return false;
    }
    this.verdicts.splice(0, judged.length, ...judged.sort((a, b) => b.score - a.score));
    this.settled = judged.every(({ exact }) => exact);
    return true;
  }

  /** Widens a window round the expected score until the move's own lies inside it. */
  #judge({ move }: Verdict, depth: number, expected: Verdict): Verdict {
    const { exports } = this.#kernel;
    let gain = this.#gainOf(expected);
    for (let reach = depth < 4 ? INFINITE : ASPIRATION; ; reach *= 2) {
      const guessesBefore = exports.guessCount();
      const [alpha, beta] = [Math.max(gain - reach, -INFINITE), Math.min(gain + reach, INFINITE)];
      gain = this.#gain(move, depth, alpha, beta);
      if (exports.wasStopped()) return expected;
      if (gain <= alpha || gain >= beta) continue;
      const line = [move, ...this.#kernel.continuation()];
      return { move, score: this.#lead + gain / STONE, line, depth, exact: exports.guessCount() === guessesBefore };
    }
  }

  #gain(move: Move, depth: number, alpha: number, beta: number): number {
    const kernel = this.#kernel;
    return kernel.exports.searchRootMove(kernel.root, kernel.encode(move), depth, this.#quiet, alpha, beta);
  }

  #gainOf({ score }: Verdict): number {
    return (score - this.#lead) * STONE;
  }
}

/** A stall that would lose is worth avoiding at a price; one that would win, only at a fraction of its margin. */
function impatience({ board, player }: Position): number {
  const stallMargin = leadOf(board, player) + sum(bowlsOf(board, player)) - sum(bowlsOf(board, opponent(player)));
  return Math.min(MAX_IMPATIENCE, stallMargin < 0 ? 2 : 0.25 + stallMargin / 8);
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

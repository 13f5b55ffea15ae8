/** Iterative deepening over the root's moves. The kernel searches below them. */
import { legalMoves } from "../game.js";
import { bowlsOf, leadOf, type Move, opponent, type Position, stonesInBowls, sum } from "../position.js";
import { INFINITE, type Kernel, MAX_HISTORY, STONE } from "./kernel.js";

export interface ScoredMove {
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

/** Contempt is what the mover will give up to avoid a stall. This is its limit, in stones. */
const MAX_CONTEMPT = 3;
/** A search first tries a window this wide on each side of the expected score. */
const ASPIRATION = STONE;

export class IterativeDeepening {
  /** Best first. They are legal from the start, so the search may be abandoned at any moment. */
  readonly scoredMoves: ScoredMove[];
  /** Whether deeper searches would change nothing. */
  solved = false;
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
    exports.setStalling(root - earlier.length, Math.round(contempt(position) * STONE));
    kernel.chooseEvaluation(position.board);
    exports.ageTable();
    exports.beginSearch();
    const tacticalScore = (move: Move): number => exports.tacticalScore(root, kernel.encode(move));
    this.scoredMoves = legalMoves(rules, position)
      .sort((a, b) => tacticalScore(b) - tacticalScore(a))
      .map((move) => ({ move, score: this.#lead, line: [move], depth: 0, exact: false }));
  }

  /** Finds the best move at `depth`. Returns false if it was stopped; a better move found by then is kept. */
  deepenBest(depth: number): boolean {
    const { exports } = this.#kernel;
    const estimatesBefore = exports.estimateCount();
    let alpha = -INFINITE;
    for (const [index, earlier] of [...this.scoredMoves].entries()) {
      const refuted = index > 0 && this.#isRefuted(earlier.move, index, depth, alpha);
      const scored = refuted ? undefined : this.#aspirationSearch(earlier, depth, this.scoredMoves[0]);
      if (exports.wasStopped()) return false;
      if (!scored || this.#gainFromScore(scored) <= alpha) continue;
      alpha = this.#gainFromScore(scored);
      this.scoredMoves.splice(index, 1);
      this.scoredMoves.unshift({ ...scored, exact: false });
    }
    this.solved = exports.estimateCount() === estimatesBefore;
    this.scoredMoves[0].exact = this.solved;
    return true;
  }

  /** Scores every move at `depth`. Scores of different depths do not compare, so a stopped round is discarded. */
  deepenAll(depth: number): boolean {
    const rescored: ScoredMove[] = [];
    for (const earlier of this.scoredMoves) {
      rescored.push(earlier.exact ? earlier : this.#aspirationSearch(earlier, depth, earlier));
      if (this.#kernel.exports.wasStopped()) return false;
    }
    this.scoredMoves.splice(0, rescored.length, ...rescored.sort((a, b) => b.score - a.score));
    this.solved = rescored.every(({ exact }) => exact);
    return true;
  }

  /** Whether the move is no better than `alpha`. A late move is first searched less deep, as it is below the root. */
  #isRefuted(move: Move, index: number, depth: number, alpha: number): boolean {
    const failsAt = (tried: number): boolean => this.#searchMove(move, tried, alpha, alpha + 1) <= alpha;
    const reduction = Math.min(depth - 2, (3 * bitLength(depth) * bitLength(index)) >> 4);
    return (reduction > 0 && failsAt(depth - reduction)) || failsAt(depth);
  }

  /** Searches in a window round the expected score, and widens the window until the result lies inside it. */
  #aspirationSearch({ move }: ScoredMove, depth: number, expected: ScoredMove): ScoredMove {
    const { exports } = this.#kernel;
    let gain = this.#gainFromScore(expected);
    for (let halfWidth = depth < 4 ? INFINITE : ASPIRATION; ; halfWidth *= 2) {
      const estimatesBefore = exports.estimateCount();
      const alpha = Math.max(gain - halfWidth, -INFINITE);
      const beta = Math.min(gain + halfWidth, INFINITE);
      gain = this.#searchMove(move, depth, alpha, beta);
      if (exports.wasStopped()) return expected;
      if (gain <= alpha || gain >= beta) continue;
      const line = [move, ...this.#kernel.continuation()];
      return {
        move,
        score: this.#lead + gain / STONE,
        line,
        depth,
        exact: exports.estimateCount() === estimatesBefore,
      };
    }
  }

  #searchMove(move: Move, depth: number, alpha: number, beta: number): number {
    const kernel = this.#kernel;
    return kernel.exports.searchRootMove(kernel.root, kernel.encode(move), depth, this.#quiet, alpha, beta);
  }

  #gainFromScore({ score }: ScoredMove): number {
    return (score - this.#lead) * STONE;
  }
}

function bitLength(value: number): number {
  return 32 - Math.clz32(value);
}

/** The mover gives up two stones to avoid a stall that would lose, and a fraction of the margin to avoid any other. */
function contempt({ board, player }: Position): number {
  const stallMargin = leadOf(board, player) + sum(bowlsOf(board, player)) - sum(bowlsOf(board, opponent(player)));
  return Math.min(MAX_CONTEMPT, stallMargin < 0 ? 2 : 0.25 + stallMargin / 8);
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

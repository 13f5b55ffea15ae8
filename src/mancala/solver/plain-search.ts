/** Alpha-beta over the plain rules, for the boards that are too big for the kernel. It is slow, but takes any counts. */
import { applyMove, legalMoves } from "../game.js";
import { bowlsOf, leadOf, type Move, opponent, type Position, stonesInBowls } from "../position.js";
import type { Rules } from "../rules.js";
import { SolverError } from "./error.js";
import type { Solution } from "./types.js";

const MAX_POSITIONS = 2_000_000;
/** Well within JavaScript's stack. */
const MAX_DEPTH = 2000;

/** `checkTime` is called now and then, and throws to end the search. */
export function solveWithPlainRules(rules: Rules, root: Position, checkTime: () => void): Solution {
  /** Bounds on the margin still to be gained. */
  const known = new Map<string, [lower: number, upper: number]>();
  let nodes = 0;
  let rootMove: Move | null = null;

  function search(position: Position, alpha: number, beta: number, depth: number): number {
    if (known.size > MAX_POSITIONS || depth > MAX_DEPTH)
      throw new SolverError("too-big", "this position is too big to solve");
    if (++nodes % 1024 === 0) checkTime();
    const { board, player } = position;
    const lead = leadOf(board, player);
    const key = [bowlsOf(board, player), bowlsOf(board, opponent(player)), rules.endAtMajority ? lead : 0].join();
    const [lower, upper] = known.get(key) ?? [-stonesInBowls(board), stonesInBowls(board)];
    if (lead + lower >= beta || lower === upper) return lead + lower;
    if (lead + upper <= alpha) return lead + upper;

    const children = legalMoves(rules, position).map((move) => ({ move, next: applyMove(rules, position, move) }));
    children.sort(
      (a, b) =>
        Number(b.next.player === player) - Number(a.next.player === player) ||
        leadOf(b.next.board, player) - leadOf(a.next.board, player),
    );
    let best = -Infinity;
    for (const { move, next } of children) {
      const floor = Math.max(alpha, best);
      let value: number;
      if (next.player === null) value = leadOf(next.board, player);
      else if (next.player === player) value = search(next, floor, beta, depth + 1);
      else value = 0 - search(next, -beta, -floor, depth + 1);
      if (value > best && depth === 0) rootMove = move;
      best = Math.max(best, value);
      if (best >= beta) break;
    }
    known.set(key, [best > alpha ? best - lead : lower, best < beta ? best - lead : upper]);
    return best;
  }

  const value = search(root, -Infinity, Infinity, 0);
  return { value, move: rootMove, nodes, endgameStones: 0 };
}

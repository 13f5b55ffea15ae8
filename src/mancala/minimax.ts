/** The textbook player: alpha-beta on the store difference, over the plain rules. A yardstick, not a contender. */
import { applyMove, legalMoves } from "./game.js";
import { type GameState, leadOf, type Move, type Position } from "./position.js";
import type { Rules } from "./rules.js";

/** The best move at `depth` sowings, or at the last depth completed before `shouldStop`. */
export function minimaxMove(rules: Rules, root: Position, depth: number, shouldStop: () => boolean): Move {
  let stopped = false;
  let reachedHorizon = true;

  function value(state: GameState, left: number, alpha: number, beta: number): number {
    if (state.player !== null && left === 0) reachedHorizon = true;
    if (state.player === null || left === 0 || (stopped ||= shouldStop())) return leadOf(state.board, root.player);
    const maximising = state.player === root.player;
    for (const move of legalMoves(rules, state)) {
      const reply = value(applyMove(rules, state, move), left - 1, alpha, beta);
      if (maximising) alpha = Math.max(alpha, reply);
      else beta = Math.min(beta, reply);
      if (alpha >= beta || stopped) break;
    }
    return maximising ? alpha : beta;
  }

  const moves = legalMoves(rules, root);
  let best = moves[0];
  for (let reach = 1; reach <= depth && reachedHorizon; reach++) {
    let [candidate, alpha] = [best, -Infinity];
    reachedHorizon = false;
    for (const move of moves) {
      const score = value(applyMove(rules, root, move), reach - 1, alpha, Infinity);
      if (stopped) return best;
      if (score > alpha) [candidate, alpha] = [move, score];
    }
    best = candidate;
  }
  return best;
}

/** The textbook player: alpha-beta on the store difference, over the plain rules. It is a baseline to measure others against. */
import { applyMove, legalMoves } from "./game.js";
import { type GameState, leadOf, type Move, type Position } from "./position.js";
import type { Rules } from "./rules.js";

/** The best move at `depth` sowings, or at the last depth completed before `shouldStop`. */
export function minimaxMove(rules: Rules, root: Position, depth: number, shouldStop: () => boolean): Move {
  let stopped = false;
  let reachedHorizon = true;

  function value(state: GameState, depthLeft: number, alpha: number, beta: number): number {
    if (state.player !== null && depthLeft === 0) reachedHorizon = true;
    if (state.player === null || depthLeft === 0) return leadOf(state.board, root.player);
    stopped ||= shouldStop();
    if (stopped) return leadOf(state.board, root.player);
    const maximising = state.player === root.player;
    for (const move of legalMoves(rules, state)) {
      const reply = value(applyMove(rules, state, move), depthLeft - 1, alpha, beta);
      if (maximising) alpha = Math.max(alpha, reply);
      else beta = Math.min(beta, reply);
      if (alpha >= beta || stopped) break;
    }
    return maximising ? alpha : beta;
  }

  const moves = legalMoves(rules, root);
  let best = moves[0];
  for (let iteration = 1; iteration <= depth && reachedHorizon; iteration++) {
    let candidate = best;
    let alpha = -Infinity;
    reachedHorizon = false;
    for (const move of moves) {
      const score = value(applyMove(rules, root, move), iteration - 1, alpha, Infinity);
      if (stopped) return best;
      if (score > alpha) {
        candidate = move;
        alpha = score;
      }
    }
    best = candidate;
  }
  return best;
}

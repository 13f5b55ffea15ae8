/** The engine's assessment of each move of a finished game. */
import type { ScoredMove } from "../engine/iterative-deepening.js";
import { formatMove } from "../notation.js";
import type { Move, Player } from "../position.js";

/** In stones. Below this, a loss may be no more than the noise of a short search. */
export const MISTAKE = 4;

export interface Judgement {
  /** The move's place in the game, from 0. */
  index: number;
  player: Player;
  played: Move;
  best: Move;
  /** Player 0's expected lead before the move. */
  lead: number;
  /** What the move gave up against the best, in stones. */
  loss: number;
  /** Whether both moves' scores rest on finished games alone. */
  exact: boolean;
}

/** `scoredMoves` has every legal move, best first. Both scores come from one search, so a best move never loses. */
export function judge(index: number, player: Player, played: Move, scoredMoves: readonly ScoredMove[]): Judgement {
  const [{ move: best, score, exact }] = scoredMoves;
  const own = scoredMoves.find(({ move }) => formatMove(move) === formatMove(played)) as ScoredMove;
  return {
    index,
    player,
    played,
    best,
    lead: player === 0 ? score : -score,
    loss: score - own.score,
    exact: exact && own.exact,
  };
}

/** What the engine makes of each move of a finished game. */
import type { Verdict } from "../../../src/mancala/engine/deepening.js";
import { formatMove } from "../../../src/mancala/notation.js";
import type { Move, Player } from "../../../src/mancala/position.js";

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
}

/** `verdicts` are of every legal move, best first. Both scores come from one search, so a best move never loses. */
export function judge(index: number, player: Player, played: Move, verdicts: readonly Verdict[]): Judgement {
  const [{ move: best, score }] = verdicts;
  const own = verdicts.find(({ move }) => formatMove(move) === formatMove(played)) as Verdict;
  return { index, player, played, best, lead: player === 0 ? score : -score, loss: score - own.score };
}

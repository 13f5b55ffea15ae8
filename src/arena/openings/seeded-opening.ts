import { Random } from "../../common/random.js";
import { applyMove, legalMoves } from "../../mancala/game.js";
import { formatMove } from "../../mancala/notation.js";
import { type GameState, startPosition } from "../../mancala/position.js";
import type { Rules } from "../../mancala/rules.js";

export const OPENING_LENGTH = 4;

/** Random sowings from the start, fewer if more would end the game. Tournaments resume by it, so it must not change. */
export function seededOpening(rules: Rules, seed: (number | string)[], length = OPENING_LENGTH): string[] {
  const random = new Random("opening", ...seed);
  const opening: string[] = [];
  let state: GameState = startPosition(rules);
  while (opening.length < length) {
    const before = state;
    const moves = legalMoves(rules, before).filter((move) => applyMove(rules, before, move).player !== null);
    if (moves.length === 0) break;
    const move = random.pick(moves);
    opening.push(formatMove(move));
    state = applyMove(rules, before, move);
  }
  return opening;
}

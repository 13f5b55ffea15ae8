import { Random } from "../../common/random.js";
import { findGame, type GameChoice } from "../../games/internal.js";

export const OPENING_LENGTH = 4;

/** Random moves from the start, fewer if more would end the game. Stored tournaments depend on these exact moves. */
export function seededOpening(choice: GameChoice, seed: (number | string)[], length = OPENING_LENGTH): string[] {
  const { rules } = choice;
  const game = findGame(choice.game);
  const random = new Random("opening", ...seed);
  const opening: string[] = [];
  let state = game.start(rules);
  while (opening.length < length) {
    const before = state;
    const moves = game.legalMoves(rules, before).filter((move) => !game.result(game.play(rules, before, move)));
    if (moves.length === 0) break;
    const move = random.pick(moves);
    opening.push(move);
    state = game.play(rules, before, move);
  }
  return opening;
}

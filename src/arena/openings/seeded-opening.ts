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
    const goesOn = (move: string): boolean => !game.result(game.play(rules, before, move));
    const moves = game.withTimeLimit(before, () => game.legalMoves(rules, before).filter(goesOn));
    if (moves.length === 0) break;
    const move = random.pick(moves);
    opening.push(move);
    state = game.play(rules, before, move);
  }
  return opening;
}

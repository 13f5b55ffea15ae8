import { Random } from "../../common/random.js";
import { DEFAULT_GAME, findGame, type Game, type GameChoice, type GameRules } from "../../games/internal.js";

export const OPENING_LENGTH = 4;

/** Random moves from the start, fewer in a short game. Stored tournaments depend on these exact moves. */
export function seededOpening(choice: GameChoice, seed: (number | string)[], length = OPENING_LENGTH): string[] {
  const game = findGame(choice.game);
  const random = (): Random => new Random("opening", ...seed);
  if (game === DEFAULT_GAME) return randomMoves(game, choice.rules, random(), length);
  // Half of a game as short as tic-tac-toe is left to the entrants, or the opening alone would decide it.
  const moves = game.withTimeLimit(undefined, () => randomMoves(game, choice.rules, random(), 2 * length));
  return moves.slice(0, Math.floor(moves.length / 2));
}

/** Fewer than `length` if more would end the game. */
export function randomMoves(game: Game, rules: GameRules, random: Random, length: number): string[] {
  const played: string[] = [];
  let state = game.start(rules);
  while (played.length < length) {
    const before = state;
    const moves = game.legalMoves(rules, before).filter((move) => !game.result(game.play(rules, before, move)));
    if (moves.length === 0) break;
    const move = random.pick(moves);
    played.push(move);
    state = game.play(rules, before, move);
  }
  return played;
}

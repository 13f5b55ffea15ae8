/** The TypeScript program that `abax new` writes. */
export const TYPESCRIPT_STARTER = `// A Mancala entrant. A board is [store0, store1, [row0, row1]]. A move is a bowl and a direction, as in ["c", "l"].
import { applyMove, type Board, legalMoves, type Move, type MoveContext, type Player } from "abax/mancala";

/** The best move found so far. */
let best: Move | undefined;

export function getmove(board: Board, player: Player, { rules, quietMoves, seconds, secondsLeft }: MoveContext): Move {
  best = undefined;
  const position = { board, player, quietMoves };
  const moves = legalMoves(rules, position);
  // Put your search here. This one looks one move ahead, for the fullest store.
  let mostStones = -1;
  for (const move of moves) {
    const stones = applyMove(rules, position, move).board[player];
    if (stones > mostStones) [best, mostStones] = [move, stones];
    if (secondsLeft() < seconds / 10) break;
  }
  return best ?? moves[0];
}

/** The last chance: called if getmove is interrupted for using up its time. */
export function getfinalmove(board: Board, player: Player, { rules, quietMoves }: MoveContext): Move {
  return best ?? legalMoves(rules, { board, player, quietMoves })[0];
}
`;

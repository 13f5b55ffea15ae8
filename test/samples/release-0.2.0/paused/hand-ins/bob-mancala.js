import { legalMoves } from "abax/mancala";

export function getmove(board, player, { rules, quietMoves }) {
  const moves = legalMoves(rules, { board, player, quietMoves });
  return moves[Math.floor(Math.random() * moves.length)];
}

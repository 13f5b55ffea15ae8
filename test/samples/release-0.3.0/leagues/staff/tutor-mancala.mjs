import { legalMoves } from "abax/mancala";
export const getmove = (board, player, { rules, quietMoves }) => legalMoves(rules, { board, player, quietMoves }).at(-2);

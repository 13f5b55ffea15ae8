/** Mancala behind the Game interface. It uses the plain rules, never a kernel. */
import {
  applyMove,
  checkPlayable,
  drawBoard,
  formatBoard,
  formatMove,
  type GameState,
  legalMoves,
  makeRules,
  parseBoard,
  parseMove,
  type Position,
  type Rules,
  type RuleSettings,
  startPosition,
  winnerOf,
} from "../../mancala/internal.js";
import type { Game } from "../game.js";

export const mancala: Game<Rules, GameState> = {
  id: "mancala",
  title: "Mancala",
  parseRules: (data) => makeRules(data as RuleSettings),
  start: startPosition,
  startFrom: (rules, { board, player, quietMoves = 0 }) => {
    const position = { board: parseBoard(board), player, quietMoves };
    checkPlayable(rules, position);
    return position;
  },
  toMove: (state) => state.player,
  legalMoves: (rules, state) => legalMoves(rules, state).map(formatMove),
  parseMove: (rules, text) => formatMove(parseMove(rules, text)),
  play: (rules, state, move) => applyMove(rules, state, parseMove(rules, move)),
  result: (state) => (state.player === null ? { winner: winnerOf(state.board), end: state.end } : null),
  scores: ({ board }) => [board[0], board[1]],
  maxScore: ({ bowls, stones }) => 2 * bowls * stones,
  formatBoard: ({ board }) => formatBoard(board),
  formatPosition: ({ quietMoves, board }: Position) => `${quietMoves} ${formatBoard(board)}`,
  drawBoard: ({ board }, names) => drawBoard(board, names),
  withTimeLimit: (_from, work) => work(),
};

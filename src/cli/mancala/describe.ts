/** Mancala results in words. */
import type { StartPosition } from "../../games/internal.js";
import { drawBoard, type Ending, type GameState, winnerOf } from "../../mancala/internal.js";

export function describeEnding({ board, end }: Ending, names = ["player 0", "player 1"]): string {
  const winner = winnerOf(board);
  const score = `${Math.max(board[0], board[1])} to ${Math.min(board[0], board[1])}`;
  const result = winner === null ? `a draw, ${score}` : `a win for ${names[winner]}, ${score}`;
  return `The game has ${end === "stalled" ? "stalled" : "ended"}: ${result}.`;
}

export function describeState(state: GameState): string {
  const status = state.player === null ? describeEnding(state) : `Player ${state.player} moves next.`;
  return `${drawBoard(state.board)}\n\n${status}`;
}

export function formatScore(score: number, exact: boolean): string {
  return `${score > 0 ? "+" : ""}${score.toFixed(exact ? 0 : 2)}`;
}

/** A position as the flags that name it. */
export function positionFlags({ board, player, quietMoves }: Required<StartPosition>): string {
  return `--board "${board}" --player ${player}${quietMoves > 0 ? ` --quiet-moves ${quietMoves}` : ""}`;
}

/** The line above the board. */
import { plural } from "../../src/common/format.js";
import { type Ending, type GameState, type Player, winnerOf } from "../../src/mancala/internal.js";
import type { Game } from "./game.js";
import { describeMove } from "./words.js";

export function namesOf({ engineSeat }: Game): [string, string] {
  if (engineSeat === null) return ["Player 0", "Player 1"];
  return engineSeat === 0 ? ["Engine", "You"] : ["You", "Engine"];
}

/** The names beside the rows, which also say who is player 0. */
export function rowLabelsOf(game: Game): [string, string] {
  const names = namesOf(game);
  return game.engineSeat === null ? names : [`${names[0]} (player 0)`, `${names[1]} (player 1)`];
}

/** For the board after `shown` moves. `captured` has the stones that each move captured. */
export function statusOf(game: Game, states: readonly GameState[], captured: readonly number[], shown: number): string {
  const { moves, engineSeat } = game;
  const state = states[shown];
  const describe = (index: number): string =>
    describeMove(moves[index]) + (captured[index] > 0 ? `, capturing ${plural(captured[index], "stone")}` : "");
  const lastMover = shown > 0 ? states[shown - 1].player : null;
  const capture =
    lastMover !== null && captured[shown - 1] > 0
      ? `${subjectOf(game, lastMover)} captured ${plural(captured[shown - 1], "stone")}. `
      : "";

  if (state.player === null) return capture + resultOf(game, state);
  if (shown < game.at) return `${capture}${clauseOf(game, state.player, "sow")} ${describeMove(moves[shown])}.`;
  if (shown < moves.length) return `Before move ${shown + 1} of ${moves.length}: ${describe(shown)}.`;
  if (state.player === engineSeat) return `${capture}The engine is thinking…`;

  const again = lastMover === state.player ? " again" : "";
  if (engineSeat === null) return `${capture}${subjectOf(game, state.player)} to move${again}.`;
  return lastMover === engineSeat ? `The engine sowed ${describe(shown - 1)}. Your move.` : `Your move${again}.`;
}

function resultOf(game: Game, { board, end }: Ending): string {
  const winner = winnerOf(board);
  const stores = `${Math.max(board[0], board[1])} to ${Math.min(board[0], board[1])}`;
  const result = winner === null ? "A draw" : clauseOf(game, winner, "win");
  return `${end === "stalled" ? "The game has stalled" : "Game over"}. ${result}, ${stores}.`;
}

function subjectOf(game: Game, player: Player): string {
  return player === game.engineSeat ? "The engine" : namesOf(game)[player];
}

/** "You win", "The engine wins" */
function clauseOf(game: Game, player: Player, verb: string): string {
  const subject = subjectOf(game, player);
  return subject === "You" ? `You ${verb}` : `${subject} ${verb}s`;
}

/** The line above the board. */
import { type GameState, type Move, type Player, winnerOf } from "../../src/mancala/internal.js";
import type { Game } from "./game.js";
import { describeMove } from "./words.js";

export function namesOf({ engineSeat }: Game): [string, string] {
  if (engineSeat === null) return ["Player 0", "Player 1"];
  return engineSeat === 0 ? ["Engine", "You"] : ["You", "Engine"];
}

/** For the board after `shown` moves, or with `sowing` during the next. */
export function statusOf(game: Game, states: readonly GameState[], shown: number, sowing: boolean): string {
  const names = namesOf(game);
  const subject = (player: Player, verb: string): string =>
    player === game.engineSeat
      ? `The engine ${verb}s`
      : `${names[player]} ${verb}${names[player] === "You" ? "" : "s"}`;
  const state = states[shown];
  if (state.player === null) {
    const winner = winnerOf(state.board);
    const stores = `${Math.max(state.board[0], state.board[1])} to ${Math.min(state.board[0], state.board[1])}`;
    const result = winner === null ? `A draw, ${stores}.` : `${subject(winner, "win")}, ${stores}.`;
    return `${state.end === "stalled" ? "The game has stalled" : "Game over"}. ${result}`;
  }
  const next = game.moves[shown] as Move | undefined;
  if (next && sowing) return `${subject(state.player, "sow")} ${describeMove(next)}.`;
  if (next) return `Move ${shown + 1} of ${game.moves.length} was ${describeMove(next)}.`;
  if (state.player === game.engineSeat) return "The engine is thinking…";

  const before = states[shown - 1] as GameState | undefined;
  const again = before?.player === state.player ? " again" : "";
  const turn = game.engineSeat === null ? `${names[state.player]} to move${again}.` : `Your move${again}.`;
  return before && before.player === game.engineSeat
    ? `The engine sowed ${describeMove(game.moves[shown - 1])}. ${turn}`
    : turn;
}

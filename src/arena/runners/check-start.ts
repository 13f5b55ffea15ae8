import { findGame, type GameChoice, type StartPosition } from "../../games/internal.js";
import { firstState } from "../records/first-state.js";
import { invalidOption } from "./check-option.js";

/** A caller's position as a record stores it. Throws an InputError unless play can go on from there. */
export function checkStart(choice: GameChoice, { board, player, quietMoves = 0 }: StartPosition): StartPosition {
  if (typeof board !== "string") throw invalidOption("the board", "text", board);
  const state = firstState({ ...choice, start: { board, player, quietMoves } });
  return { board: findGame(choice.game).formatBoard(state), player, quietMoves };
}

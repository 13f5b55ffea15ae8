import { InputError } from "../../common/errors.js";
import { applyMove } from "../../mancala/game.js";
import { formatBoard, parseMove } from "../../mancala/notation.js";
import type { GameState } from "../../mancala/position.js";
import { printResult } from "../output.js";
import { describeState } from "./describe.js";
import type { PositionOptions } from "./options.js";
import { readPosition } from "./setup.js";

export async function apply(words: string[], options: PositionOptions): Promise<void> {
  const { rules, position } = await readPosition(options);
  // A pasted line of moves arrives as one word.
  const moves = words.flatMap((word) => (/^\W*(\w\w\b\W*){2,}$/.test(word) ? (word.match(/\w\w/g) ?? []) : [word]));
  let state: GameState = position;
  for (const [index, move] of moves.entries()) {
    try {
      state = applyMove(rules, state, parseMove(rules, move));
    } catch (error) {
      throw error instanceof InputError ? new InputError(`move ${index + 1}: ${error.message}`) : error;
    }
  }
  const board = formatBoard(state.board);
  const status = state.player === null ? { end: state.end } : { quietMoves: state.quietMoves };
  printResult(options, { board, next: state.player, ...status }, () => `${board}\n\n${describeState(state)}`);
}

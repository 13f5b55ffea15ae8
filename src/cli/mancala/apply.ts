import { InputError } from "../../common/errors.js";
import { applyMove, BOWL_LETTERS, formatBoard, type GameState, parseMove } from "../../mancala/internal.js";
import { printResult } from "../output.js";
import { describeState } from "./describe.js";
import type { PositionOptions } from "./options.js";
import { readPosition } from "./setup.js";

export async function apply(words: string[], options: PositionOptions): Promise<void> {
  const { rules, position } = await readPosition(options);
  // Where bowl l alone is a move, "c l d" has two readings, so it is not split.
  const lIsAMove = rules.directions !== "both" && rules.bowls > BOWL_LETTERS.indexOf("l");
  const moves = words.flatMap((word) => (lIsAMove && /\bl\b/i.test(word) ? [word] : splitMoves(word)));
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

/** A pasted line of moves arrives as one word. An `l` or `r` after a lone letter is that bowl's direction. */
function splitMoves(line: string): string[] {
  return line.match(/[a-z][\s,'"]+[lr](?![^\s,;()[\]'"])|[^\s,;()[\]'"]+/gi) ?? [line];
}

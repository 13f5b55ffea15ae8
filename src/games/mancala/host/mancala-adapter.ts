/** A Node entrant gets a board such as `[0, 0, [[8, …], [8, …]]]`, and returns a move such as `["c", "l"]`. */
import { makeRules, parseBoard } from "../../../mancala/internal.js";
import type { NodeAdapter } from "../../node/support.js";

function isLetter(part: unknown): boolean {
  return typeof part === "string" && /^[a-z]$/i.test(part);
}

export function openAdapter(settings: Record<string, string>): NodeAdapter {
  return {
    rules: makeRules(settings),
    parsePosition(text) {
      const [quietMoves, ...board] = text.split(" ");
      return { board: parseBoard(board.join(" ")), context: { quietMoves: Number(quietMoves) } };
    },
    formatMove: (move) =>
      Array.isArray(move) && move.length === 2 && move.every(isLetter) ? move.join("") : undefined,
    exampleMove: () => '["a", "l"]',
  };
}

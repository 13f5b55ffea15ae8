/** A Node entrant of a defined game gets the board as the game shows it, and returns one of the legal moves. */
import type { NodeAdapter } from "../../node/support.js";
import { parseSettings, readGameFile } from "../node/game-file.js";
import { parsePosition } from "../position-line.js";
import { Position } from "../position.js";

// The built-in players are in this bundle, because only its copy of Position can evaluate its positions.
export { makeBuiltIn } from "../node/built-in-players.js";

export function openAdapter(settings: Record<string, string>, gameFile: string): NodeAdapter {
  const rules = parseSettings(settings);
  const start = Position.start(readGameFile(gameFile), rules);
  let latest = start;
  return {
    // The entrant gets a copy, since the positions go on using these.
    rules: structuredClone(rules),
    parsePosition(text) {
      const { board, ...context } = parsePosition(text);
      const isSameGame = latest.moves.every((move, index) => move === context.moves[index]);
      const from = isSameGame ? latest : start;
      latest = context.moves.slice(from.ply).reduce((position, move) => position.play(move), from);
      return { board, context: { ...context, state: latest } };
    },
    formatMove: (move) => (typeof move === "string" || Number.isInteger(move) ? String(move) : undefined),
    exampleMove: () => JSON.stringify(latest.legalMoves[0]),
    takeSuspectMoves: () => Position.takeSuspect()?.moves,
  };
}

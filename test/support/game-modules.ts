import { join } from "node:path";
import { folderOf } from "./tournament.js";

/** Writes the module of a tiny game: take 1 or 2 from a heap, and the last to take wins. `members` replace its own. */
export function nimWith(members = "") {
  const source = `let calls = 0;
const nim = {
  id: "nim",
  parseRules: ({ heap = 7 }) => ({ heap }),
  start: ({ heap }) => ({ left: heap, player: 0 }),
  toMove: ({ left, player }) => (left > 0 ? player : null),
  legalMoves: (rules, { left }) => ["1", "2"].slice(0, left),
  play: (rules, { left, player }, move) => ({ left: left - Number(move), player: 1 - player }),
  result: ({ left, player }) => (left > 0 ? null : { winner: 1 - player }),
  board: ({ left }) => left,
};
export default { ...nim, ${members} };
`;
  return join(folderOf({ "game.mjs": source }), "game.mjs");
}

/** An entrant for any game but Mancala. */
export const FIRST_MOVE = "export const getmove = (board, player, { legalMoves }) => legalMoves[0];";

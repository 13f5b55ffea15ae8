import type { Board } from "./board.js";
import { plural } from "../common/format.js";

const MAX_CELLS_ACROSS = 32;
const BLOCKS_ACROSS = 16;

/** The board with x across and y up. A large one is drawn in blocks, each showing how many players it holds. */
export function drawBoard(board: Board): string {
  const block = board.size <= MAX_CELLS_ACROSS ? 1 : Math.ceil(board.size / BLOCKS_ACROSS);
  const across = Math.ceil(board.size / block);
  const grid = Array.from({ length: across }, () => new Array<number>(across).fill(0));
  for (const { id, x, y } of board.byID()) {
    grid[Math.floor((y - 1) / block)][Math.floor((x - 1) / block)] += block === 1 ? id : 1;
  }

  const notes = [`${board.size} × ${board.size}, ${plural(board.count, "player")}; x runs across and y up.`];
  if (block > 1) notes.push(`Each number counts the players in a block of ${block} × ${block} cells.`);
  const tooWide = (value: number): boolean => block === 1 && value > 9999;
  if (grid.flat().some(tooWide)) notes.push("Q is a player whose ID is too long to draw.");

  const rows = grid.map((row, y) => ({
    label: String(y * block + 1),
    marks: row.map((value) => (tooWide(value) ? "Q" : String(value || "."))),
  }));
  rows.reverse();
  if (block === 1) rows.push({ label: "", marks: grid.map((_, x) => String(x + 1)) });
  const width = Math.max(...rows.flatMap(({ marks }) => marks.map((mark) => mark.length)));
  const lines = rows.map(
    ({ label, marks }) => `${label.padStart(rows[0].label.length)}  ${marks.map((m) => m.padStart(width)).join(" ")}`,
  );
  return [...lines, ...notes].join("\n");
}

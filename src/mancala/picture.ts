import { type Board, BOWL_LETTERS } from "./position.js";

/** The board as seen from above, in text: each player's letters lie beside their row. */
export function drawBoard([store0, store1, [row0, row1]]: Board, names = ["player 0", "player 1"]): string {
  const width = Math.max(2, ...[...row0, ...row1].map((stones) => String(stones).length));
  const cells = (items: readonly (number | string)[]): string =>
    items.map((item) => String(item).padStart(width + 1)).join(" ");
  const letters = [...BOWL_LETTERS.slice(0, row0.length)];
  const [left, right] = [store0, store1].map((stones) => `[${String(stones).padStart(3)} ]`);
  const margin = " ".repeat(left.length);
  const gap = " ".repeat(right.length + 2);
  return [
    `${margin}${cells(letters)}${gap}${names[0]} (store on the left)`,
    `${margin}${cells(row0)}`,
    `${left}${" ".repeat(cells(row0).length)}  ${right}`,
    `${margin}${cells(row1)}`,
    `${margin}${cells(letters.toReversed())}${gap}${names[1]} (store on the right)`,
  ].join("\n");
}

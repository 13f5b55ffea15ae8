/** The list notation, `(0 0 ((8 8 …) (8 8 …)))`, and moves such as `cl`, both ways; and the board as a picture. */
import { InputError, quote } from "../common/errors.js";
import { type Board, BOWL_LETTERS, checkBoard, type Direction, type Move } from "./position.js";
import type { Rules } from "./rules.js";

const MAX_BOARD_CHARACTERS = 10_000;

export function formatBoard([store0, store1, [row0, row1]]: Board): string {
  return `(${store0} ${store1} ((${row0.join(" ")}) (${row1.join(" ")})))`;
}

/** Also reads a quoted Scheme list, and the JSON form with square brackets and commas. */
export function parseBoard(text: string): Board {
  if (text.length > MAX_BOARD_CHARACTERS) {
    throw new InputError(`a board is written in at most ${MAX_BOARD_CHARACTERS} characters`);
  }
  const grouped = /,0\d/.exec(text);
  if (grouped) {
    throw new InputError(
      `the comma at character ${grouped.index + 1} of the board splits a number; write 1,000 as 1000`,
    );
  }
  const open: unknown[][] = [[]];
  for (const { 0: token, index } of text.replace(/^(\s*)['`’]/, "$1 ").matchAll(/[()[\]]|[^\s,()[\]]+/g)) {
    const place = `at character ${index + 1} of the board`;
    const list = open[open.length - 1];
    if ("([".includes(token)) {
      const inner: unknown[] = [];
      list.push(inner);
      open.push(inner);
    } else if (")]".includes(token)) {
      if (open.length === 1) throw new InputError(`the ${token} ${place} closes nothing`);
      open.pop();
    } else if (/^\d+$/.test(token)) {
      list.push(Number(token));
    } else {
      throw new InputError(`${quote(token)} ${place} is not a number of stones`);
    }
  }
  if (open.length > 1) throw new InputError(`the board lacks ${open.length - 1} closing )`);
  const board: unknown = open[0].length === 1 ? open[0][0] : open[0];
  checkBoard(board);
  return board;
}

export function formatMove([bowl, direction]: Readonly<Move>): string {
  return bowl + direction;
}

/** Reads `cl`, `C L` or `(c l)`. Where there is only one direction, the bowl alone will do. */
export function parseMove(rules: Rules, text: string): Move {
  const letters = text.toLowerCase().replace(/[\s,()[\]'"]/g, "");
  const full = letters.length === 1 && rules.directions === "counterclockwise" ? `${letters}l` : letters;
  if (!/^[a-z][lr]$/.test(full)) {
    throw new InputError(`${quote(text)} is not a move; write a bowl and a direction together, as in al or ar`);
  }
  const move: Move = [full[0], full[1] as Direction];
  checkMove(rules, move);
  return move;
}

/** The bowl's number, from 0 for `a`, and the direction. Throws if these rules have no such move. */
export function checkMove(rules: Rules, move: unknown): [bowl: number, direction: Direction] {
  const [letter, direction] = Array.isArray(move) && move.length === 2 ? (move as unknown[]) : [];
  if (typeof letter !== "string" || (direction !== "l" && direction !== "r")) {
    throw new InputError('a move is a bowl and a direction, "l" or "r", as in ["a", "l"]');
  }
  const bowl = letter.length === 1 ? BOWL_LETTERS.indexOf(letter) : -1;
  if (bowl < 0 || bowl >= rules.bowls) {
    throw new InputError(`there is no bowl ${quote(letter)}; the bowls are a to ${BOWL_LETTERS[rules.bowls - 1]}`);
  }
  if (direction === "r" && rules.directions !== "both") {
    throw new InputError("these rules sow counterclockwise only, which is direction l");
  }
  return [bowl, direction];
}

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

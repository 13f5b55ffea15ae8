/** The 3 × 3 grid. Squares are 0 to 8 here, and 1 to 9 wherever people see them. */
import type { Bdd, Manager } from "../index.js";

export const SQUARES = 9;

export const LINES: readonly (readonly number[])[] = [
  [0, 1, 2],
  [3, 4, 5],
  [6, 7, 8],
  [0, 3, 6],
  [1, 4, 7],
  [2, 5, 8],
  [0, 4, 8],
  [2, 4, 6],
];

/** For each line, whether a side holds it, given for each square whether that side has marked it. */
export function linesHeld(manager: Manager, marks: readonly Bdd[]): Bdd[] {
  return LINES.map((line) => manager.and(line.map((square) => marks[square])));
}

export function hasLine(manager: Manager, marks: readonly Bdd[]): Bdd {
  return manager.or(linesHeld(manager, marks));
}

import { InputError } from "../../common/errors.js";
import { checkInteger } from "../../common/arguments.js";
import { type Bdd, type Limits, Manager } from "../index.js";
import { type Counted, counted, fold, range } from "./helpers.js";

const MAX_QUEENS = 13;

/** The ways to place n queens on an n × n board with none attacking another. Cell (r, c) is variable n·r + c. */
export function queens(n: number, limits: Limits = {}): Counted {
  checkInteger("N", n, 1);
  if (n > MAX_QUEENS) {
    throw new InputError(
      `the diagrams for ${n} queens would outgrow a manager's 4 GiB; give N from 1 to ${MAX_QUEENS}`,
    );
  }
  const manager = new Manager({ ...limits, variables: range(n * n).map((cell) => cellName(cell, n)) });
  const queenInRow = (row: number): Bdd =>
    fold(manager, manager.false, range(n), (f, column) => f.or(safeQueen(manager, n, row, column)));
  return counted(fold(manager, manager.true, range(n), (f, row) => f.and(queenInRow(row))));
}

/** As on a chessboard: a1, b1, … */
function cellName(cell: number, n: number): string {
  return `${"abcdefghijklm"[cell % n]}${Math.floor(cell / n) + 1}`;
}

/** A queen is on this cell, and none on a cell that it attacks. */
function safeQueen(manager: Manager, n: number, row: number, column: number): Bdd {
  const literals = range(n * n).flatMap((cell) => {
    const down = Math.abs(Math.floor(cell / n) - row);
    const across = Math.abs((cell % n) - column);
    if (down === 0 && across === 0) return [manager.variable(cell)];
    return down === 0 || across === 0 || down === across ? [manager.variable(cell).not()] : [];
  });
  return manager.and(literals);
}

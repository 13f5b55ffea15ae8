/** Full boards, with one variable a square: true for x, false for o. */
import { InputError, quote } from "../../common/errors.js";
import { type Bdd, type Limits, Manager } from "../index.js";
import { LINES, linesHeld, SQUARES } from "./grid.js";

/** A square fixed to a mark, or "." for one left free. */
export type Square = "x" | "o" | ".";

export interface WarmupExpression {
  name: string;
  /** Null while it depends on the free squares. */
  value: boolean | null;
  /** The ways to fill the free squares that make it true. */
  count: bigint;
}

export interface Warmup {
  /** Boards with no line, however many marks each side has. */
  ties: bigint;
  /** Boards with five x, a line for x and none for o. */
  xWins: bigint;
  fillings: bigint;
  expressions: WarmupExpression[];
  /** The ties, over the free squares. */
  tie: Bdd;
}

export function parseBoard(text: string): Square[] {
  const squares = [...text.toLowerCase().replace(/[\s/|,;]/g, "")].map((char, i): Square => {
    if (char === "x" || char === "o") return char;
    if (".-_".includes(char)) return ".";
    throw new InputError(`square ${i + 1} of the board is ${quote(char)}; use x, o, or a dot for a free square`);
  });
  if (squares.length !== SQUARES) {
    throw new InputError(
      `a board has ${SQUARES} squares, but ${quote(text)} has ${squares.length}; write a free square as a dot: "xxo.o...."`,
    );
  }
  return squares;
}

function constantValue(f: Bdd): boolean | null {
  if (f.isTrue) return true;
  return f.isFalse ? false : null;
}

/** Counts the ties and the wins for x among the ways to fill the free squares of `board`. */
export function warmup(board: readonly Square[] = Array<Square>(SQUARES).fill("."), limits: Limits = {}): Warmup {
  const manager = new Manager(limits);
  const x = board.map((square, i) => {
    if (square === ".") return manager.variable(manager.addVariables([`x${i + 1}`])[0]);
    return square === "x" ? manager.true : manager.false;
  });
  const o = x.map((mark) => mark.not());
  const xLines = linesHeld(manager, x);
  const oLines = linesHeld(manager, o);
  const xLine = manager.or(xLines);
  const oLine = manager.or(oLines);
  const fiveX = manager.exactly(5, x);
  const tie = xLine.or(oLine).not();
  const xWin = manager.and([fiveX, xLine, oLine.not()]);

  const squaresOf = (line: number): string => LINES[line].map((square) => square + 1).join("-");
  const named = [
    ...xLines.map((f, line) => [`x holds ${squaresOf(line)}`, f] as const),
    ...oLines.map((f, line) => [`o holds ${squaresOf(line)}`, f] as const),
    ...Object.entries({ "x has a line": xLine, "o has a line": oLine, "five x": fiveX, tie, "x wins": xWin }),
  ];
  return {
    ties: tie.count(),
    xWins: xWin.count(),
    tie,
    fillings: manager.true.count(),
    expressions: named.map(([name, f]) => ({ name, value: constantValue(f), count: f.count() })),
  };
}

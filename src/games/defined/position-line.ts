/** A position in the entrant protocol: `SCORE SCORE COUNT LEGAL-MOVE… COUNT PLAYED-MOVE… BOARD`. */
import type { Position } from "./position.js";

export function formatPosition(position: Position): string {
  const { scores, legalMoves, moves } = position;
  return [...scores, legalMoves.length, ...legalMoves, moves.length, ...moves, asOneWord(position.formatBoard())].join(
    " ",
  );
}

/** Reads what `formatPosition` wrote. */
export function parsePosition(line: string): Pick<Position, "scores" | "legalMoves" | "moves" | "board"> {
  const words = line.split(" ");
  const scores = words.splice(0, 2).map(Number) as [number, number];
  const takeList = (): string[] => words.splice(0, Number(words[0]) + 1).slice(1);
  const legalMoves = takeList();
  const moves = takeList();
  return { scores, legalMoves, moves, board: JSON.parse(words[0]) };
}

/** With spaces and all else that is not printable ASCII escaped, any language can split the line at its spaces. */
function asOneWord(json: string): string {
  return json.replace(/[^!-~]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/** A position in the entrant protocol: `SCORE SCORE COUNT LEGAL-MOVE… COUNT PLAYED-MOVE… BOARD`. */
import type { Position } from "./position.js";

export function formatPosition(position: Position): string {
  const { scores, legalMoves, moves } = position;
  return [...scores, legalMoves.length, ...legalMoves, moves.length, ...moves, asOneWord(position.formatBoard())].join(
    " ",
  );
}

/** With spaces and all else that is not printable ASCII escaped, any language can split the line at its spaces. */
function asOneWord(json: string): string {
  return json.replace(/[^!-~]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

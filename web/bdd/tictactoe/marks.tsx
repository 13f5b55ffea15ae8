import type { JSX } from "preact";
import { LINES } from "../../../src/bdd/puzzles/internal.js";
import type { Mark } from "./wins.js";

/** SVG paths, each within a 10 × 10 square. */
const SHAPES: Record<Mark, string> = {
  x: "m2.5 2.5 5 5m0-5-5 5",
  o: "M5 2.2a2.8 2.8 0 1 0 0 5.6a2.8 2.8 0 1 0 0-5.6",
  empty: "M3.5 5h3",
};

export function MarkIcon({ mark }: { mark: Mark }): JSX.Element {
  return (
    <svg class={`mark ${mark}`} viewBox="0 0 10 10" aria-hidden="true">
      <path d={SHAPES[mark]} />
    </svg>
  );
}

/** A final board, with x's line shaded. */
export function SmallBoard({ board }: { board: Mark[] }): JSX.Element {
  const won = LINES.filter((line) => line.every((square) => board[square] === "x")).flat();
  const label = [0, 3, 6].map((first) => board.slice(first, first + 3).join(" ")).join(", ");
  return (
    <svg viewBox="0 0 30 30" role="img" aria-label={label}>
      {board.map(
        (mark, square) =>
          mark !== "empty" && (
            <g class={`mark ${mark}`} transform={`translate(${10 * (square % 3)} ${10 * Math.floor(square / 3)})`}>
              {won.includes(square) && <rect width="10" height="10" />}
              <path d={SHAPES[mark]} />
            </g>
          ),
      )}
      <path class="grid" d="M10 0v30M20 0v30M0 10h30M0 20h30" />
    </svg>
  );
}

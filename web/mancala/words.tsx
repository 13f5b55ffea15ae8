/** How moves and scores are shown. */
import type { JSX } from "preact";
import type { Direction, Move, ScoredMove } from "../../src/mancala/internal.js";

export const DIRECTION_NAMES: Record<Direction, string> = { l: "counterclockwise", r: "clockwise" };

export function describeMove([bowl, direction]: Move): string {
  return `bowl ${bowl}, ${DIRECTION_NAMES[direction]}`;
}

/** "+2.5", "0.0", "−1.0" */
export function signed(score: number, digits = 1): string {
  const size = Math.abs(score).toFixed(digits);
  return Number(size) === 0 ? size : (score > 0 ? "+" : "−") + size;
}

export type Score = Pick<ScoredMove, "score" | "exact">;

/** "+2" once it is proved, and "≈+3" until then. */
export function shortScore({ score, exact }: Score): string {
  return (exact ? "" : "≈") + signed(score, 0);
}

/** "exactly +2", "about +2.7" */
export function spokenScore({ score, exact }: Score): string {
  return exact ? `exactly ${signed(score, 0)}` : `about ${signed(score)}`;
}

/** Drawn, since many fonts lack these arrows. */
export function Turn({ direction }: { direction: Direction }): JSX.Element {
  return (
    <svg class="turn" viewBox="-10 -10 20 20" width="1.15em" height="1.15em" aria-hidden="true">
      <path
        d="M6.6 2.4A7 7 0 1 1 6-3.6M7-8v5H2"
        transform={direction === "l" ? "scale(-1 1)" : undefined}
        fill="none"
        stroke="currentColor"
        stroke-width="2.2"
        stroke-linecap="round"
        stroke-linejoin="round"
      />
    </svg>
  );
}

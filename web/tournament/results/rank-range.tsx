/** The plot in a league's standings: one row for each entrant, on a common axis of ranks. */
import type { JSX } from "preact";
import type { LeagueResults } from "../../../src/arena/publish/internal.js";

export function RankAxis({ entrants }: { entrants: number }): JSX.Element {
  return (
    <span class="rank-axis">
      <span>1</span> <span>Range</span> <span>{entrants}</span>
    </span>
  );
}

/** A dot at the rank, on a bar from the best to the worst rank that the entrant could have. */
export function RankRange({
  row,
  entrants,
}: {
  row: LeagueResults["standings"][number];
  entrants: number;
}): JSX.Element {
  const { rank, rankLow, rankHigh } = row;
  const x = (place: number): string => `${(100 * (place - 1)) / Math.max(1, entrants - 1)}%`;
  return (
    <svg class="rank-range" role="img" aria-label={`Rank ${rank}, and could be ${rankLow} to ${rankHigh}`}>
      <line class="axis" x1="0" x2="100%" y1="50%" y2="50%" />
      <line class="range" x1={x(rankLow)} x2={x(rankHigh)} y1="50%" y2="50%" />
      <circle cx={x(rank)} cy="50%" r="5" />
    </svg>
  );
}

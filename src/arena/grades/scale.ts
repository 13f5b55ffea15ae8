/** Turns ranks or scores into grades. */
import type { EntrantResult } from "./read-results.js";

export type GradeBasis = "rank" | "score" | "expected score";

/** Where entrants met different opponents, their scores may contradict their ranks. The expected scores never do. */
export function chooseBasis(entrants: readonly EntrantResult[], by: "rank" | "score"): GradeBasis {
  if (by === "rank") return by;
  const ranked = entrants.filter(({ out }) => !out);
  const contradicts = ranked.slice(1).some(({ rank, score = 0 }, i) => {
    const { rank: rankAbove, score: scoreAbove = 0 } = ranked[i];
    return rank === rankAbove ? score !== scoreAbove : score > scoreAbove;
  });
  return contradicts ? "expected score" : "score";
}

/**
 * By entrant. `entrants` are best first. The withdrawn and the disqualified take no place on the scale and get no
 * grade, except that a disqualified entrant has that of its team.
 */
export function scaleGrades(
  entrants: readonly EntrantResult[],
  basis: GradeBasis,
  [low, high]: readonly [number, number],
): Map<string, number> {
  const ranked = entrants.filter(({ out }) => !out);
  const meritOf = ({ rank, score = 0, expectedScore = score }: EntrantResult): number => {
    if (basis === "rank") return -ranked.findIndex((other) => other.rank === rank);
    return basis === "score" ? score : expectedScore;
  };
  const merits = new Map<string, number>();
  for (const entrant of entrants) {
    const best = ranked.find((other) => other === entrant || (entrant.team !== null && other.team === entrant.team));
    if (best && entrant.out !== "withdrawn") merits.set(entrant.name, meritOf(best));
  }
  const least = Math.min(...merits.values());
  const most = Math.max(...merits.values());
  const gradeOf = (merit: number): number => {
    const share = most === least ? 1 : (merit - least) / (most - least);
    return Math.round((low + share * (high - low)) * 100) / 100;
  };
  return new Map([...merits].map(([name, merit]) => [name, gradeOf(merit)]));
}

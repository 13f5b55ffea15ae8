/** Turns games into grades, each with its margin. */
import { type RatedEntrant, rateEntrants } from "../league/standings.js";
import type { Results } from "./read-results.js";

/** The number of standard errors in a margin, which holds the true value 95 times in 100. */
const Z = 1.96;
const MAX_DECIMALS = 2;

export type GradeBasis = "rank" | "score" | "expected score";

export interface ScaleOptions {
  scale: readonly [low: number, high: number];
  by: "rank" | "score";
  fallbackGrade?: number;
  teamOf: (entrant: string) => string | undefined;
}

export interface Grade {
  grade: number;
  /** The grade before it was rounded. */
  unrounded: number;
  /** How many points luck may have added or taken. It is 0 for the fallback grade. */
  margin: number;
  /** The entrant whose games earned it, which in a team may be a teammate's. */
  earnedBy: string;
  /** That entrant's rank among the graded, score or expected score. Null for the fallback grade. */
  measure: number | null;
  /** Its games that count, and how many of them it forfeited. */
  games: number;
  forfeits: number;
  /** Why the entrant's own games earned nothing, if so. */
  note?: string;
}

export interface Scale {
  basis: GradeBasis;
  /** The measures that earn LOW and HIGH. */
  ends: [low: number, high: number];
  /** By entrant: its grade, or the reason why it has none. */
  outcomes: Map<string, Grade | string>;
}

/** A measure and its margin. */
type Estimate = [value: number, margin: number];

export function scaleGrades(results: Results, { scale, by, fallbackGrade, teamOf }: ScaleOptions): Scale {
  const { players, added, exclusions, ranks } = results;
  const rated = rateWithoutExcluded(results);
  const rankOf = ({ standing }: RatedEntrant): number => ranks?.get(standing.name) ?? standing.rank;
  const graded = rated
    .filter(({ standing: { name, games } }) => games > 0 && !added.includes(name) && !exclusions.has(name))
    .sort((a, b) => rankOf(a) - rankOf(b));
  // A team is keyed by an array, so that its name cannot be taken for an entrant's.
  const sideOf = (name: string): string => JSON.stringify(teamOf(name) === undefined ? name : [teamOf(name)]);
  const bestOfSide = new Map(graded.toReversed().map((entrant) => [sideOf(entrant.standing.name), entrant]));

  const scoreBasis = players.against.length > 0 ? "score" : "expected score";
  const basis = by === "rank" ? by : scoreBasis;
  const estimateOf = (entrant: RatedEntrant): Estimate => {
    const { score, games, rankLow, rankHigh } = entrant.standing;
    if (basis === "score") return [score, scoreMargin(score, games)];
    if (basis === "expected score")
      return [entrant.standing.expectedScore, ratioMargin(entrant, graded[0], rated.length)];
    const rankAmong = (others: RatedEntrant[]): number =>
      1 + others.filter((other) => rankOf(other) < rankOf(entrant)).length;
    return [rankAmong(graded), Math.max(rankAmong(rated) - rankLow, rankHigh - rankAmong(rated))];
  };
  const estimates = new Map([...bestOfSide.values()].map((entrant) => [entrant, estimateOf(entrant)]));
  const ends = endsOf(basis, [...estimates.values()]);

  const [low, high] = scale;
  const span = Math.abs(ends[1] - ends[0]);
  const pointsOf = (difference: number): number => (high - low) * (difference < span ? difference / span : 1);
  // Against baselines, not even the rounding may depend on a classmate's result.
  const widestMargins = [...estimates].map(([{ standing }, [, margin]]) =>
    basis === "score" ? scoreMargin(0.5, standing.games) : margin,
  );
  const decimals = decimalsFor(pointsOf(Math.max(0, ...widestMargins)), scale);

  const outcomeOf = (name: string): Grade | string => {
    const exclusion = exclusions.get(name);
    const best = exclusion?.sharesTeamGrade === false ? undefined : bestOfSide.get(sideOf(name));
    if (best) {
      const [measure, margin] = estimates.get(best) as Estimate;
      const unrounded = span === 0 ? high : low + pointsOf(Math.abs(measure - ends[0]));
      const { name: earnedBy, games, forfeits } = best.standing;
      return {
        grade: roundTo(decimals, unrounded),
        unrounded: roundTo(MAX_DECIMALS + 2, unrounded),
        margin: margin === 0 ? 0 : roundTo(decimals, pointsOf(margin), Math.ceil),
        ...{ earnedBy, measure, games, forfeits },
        ...(exclusion && { note: exclusion.reason }),
      };
    }
    if (!exclusion) return `${name} met no opponent whose games count, so its strength is unknown`;
    const { reason, takesFallback } = exclusion;
    if (!takesFallback || fallbackGrade === undefined) return reason;
    const grade = fallbackGrade;
    return { grade, unrounded: grade, margin: 0, earnedBy: name, measure: null, games: 0, forfeits: 0, note: reason };
  };
  const handedIn = players.entrants.filter(({ name }) => !added.includes(name));
  return { basis, ends, outcomes: new Map(handedIn.map(({ name }) => [name, outcomeOf(name)])) };
}

/** The ratings that the others would have if the programs whose games are void had never been entered. */
function rateWithoutExcluded({ players, scores, exclusions }: Results): RatedEntrant[] {
  const counts = (name: string): boolean => !exclusions.get(name)?.voidsGames;
  const counted = new Map(
    [...scores].map(([name, games]) => [name, games.filter(({ opponent }) => counts(name) && counts(opponent))]),
  );
  return rateEntrants({ ...players, entrants: players.entrants.filter(({ name }) => counts(name)) }, counted);
}

function endsOf(basis: GradeBasis, estimates: readonly Estimate[]): Scale["ends"] {
  const highest = Math.max(0, ...estimates.map(([value]) => value));
  if (basis === "rank") return [highest, 1];
  return [0, basis === "score" ? 1 : highest];
}

/** The distance to the farther end of Wilson's interval, which is right at scores of 0 and 1 too. */
function scoreMargin(score: number, games: number): number {
  const centre = (games * score + Z ** 2 / 2) / (games + Z ** 2);
  const halfWidth = (Z * Math.sqrt(games * score * (1 - score) + Z ** 2 / 4)) / (games + Z ** 2);
  return Math.abs(centre - score) + halfWidth;
}

/**
 * The best entrant sets the top of the scale, so its luck moves every grade. The two errors are not independent: the
 * scores of all the `players` have a fixed sum, so that what one gains by luck the others lose.
 */
function ratioMargin(entrant: RatedEntrant, best: RatedEntrant, players: number): number {
  const own = entrant.expectedScoreMargin;
  const throughBest = (best.expectedScoreMargin * entrant.standing.expectedScore) / best.standing.expectedScore;
  return Math.sqrt(own ** 2 + throughBest ** 2 + (2 * own * throughBest) / (players - 1));
}

/** The place of the first digit of the standard error, but enough to write both ends of the scale. */
function decimalsFor(margin: number, scale: ScaleOptions["scale"]): number {
  let decimals = 0;
  const isTooCoarse = (): boolean =>
    margin / Z < 10 ** -decimals || scale.some((end) => roundTo(decimals, end) !== end);
  while (decimals < MAX_DECIMALS && isTooCoarse()) decimals++;
  return decimals;
}

/** It first drops the error of floating point, which would turn a half into just less than a half. */
function roundTo(decimals: number, value: number, round = Math.round): number {
  return round(Number((value * 10 ** decimals).toFixed(6))) / 10 ** decimals;
}

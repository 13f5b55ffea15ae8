/** Turns games into grades, each with its margin. */
import { InputError, quote } from "../../common/errors.js";
import { effectiveGames, type GameScore, tally } from "../competition/scores.js";
import { type RatedEntrant, rateEntrants } from "../league/standings.js";
import type { Results } from "./read-results.js";
import {
  findBaseline,
  marginOf,
  type MarkedItem,
  markItem,
  MAX_DECIMALS,
  roundTo,
  type RubricItem,
  sumOf,
  wilsonInterval,
  Z,
} from "./rubric.js";

export type GradeBasis = "rank" | "score" | "expected score" | "rubric";

interface LinearScale {
  scale: readonly [low: number, high: number];
  by: "rank" | "score";
}

export interface ScaleOptions {
  method: LinearScale | { rubric: readonly RubricItem[] };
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
  /** That entrant's rank among the graded, score, expected score or points by the rubric. Null for the fallback grade. */
  measure: number | null;
  /** Its games that count, and how many of them it forfeited. */
  games: number;
  forfeits: number;
  /** Why the entrant's own games earned nothing, if so. */
  note?: string;
  /** Only by a rubric. */
  items?: MarkedItem[];
}

export interface Scale {
  basis: GradeBasis;
  /** The measures that earn LOW and HIGH. */
  ends: [low: number, high: number];
  /** LOW and HIGH. */
  range: readonly [low: number, high: number];
  /** By entrant: its grade, or the reason why it has none. */
  outcomes: Map<string, Grade | string>;
}

/** A measure and its margin. */
type Estimate = [value: number, margin: number];

/** What each side's best program has earned. A side is a team, or an entrant without one. */
type Earnings = Omit<Scale, "outcomes"> & { earned: Grade[] };

/** Keeps only the first program of each team. */
type PickBest = <Each>(bestFirst: readonly Each[], nameOf: (each: Each) => string) => Each[];

export function scaleGrades(results: Results, { method, fallbackGrade, teamOf }: ScaleOptions): Scale {
  const { players, added, exclusions, ranks } = results;
  const rated = rateWithoutExcluded(results);
  const rankOf = ({ standing }: RatedEntrant): number => ranks?.get(standing.name) ?? standing.rank;
  const graded = rated
    .filter(({ standing: { name, games } }) => games > 0 && !added.includes(name) && !exclusions.has(name))
    .sort((a, b) => rankOf(a) - rankOf(b));
  // A team is keyed by an array, so that its name cannot be taken for an entrant's.
  const sideOf = (name: string): string => JSON.stringify(teamOf(name) === undefined ? name : [teamOf(name)]);
  const pickBest: PickBest = (bestFirst, nameOf) => [
    ...new Map(bestFirst.toReversed().map((each) => [sideOf(nameOf(each)), each])).values(),
  ];
  const { earned, ...scale } =
    "rubric" in method
      ? earnByRubric(results, method.rubric, graded, pickBest)
      : earnOnScale(results, method, { rated, graded, rankOf }, pickBest);
  const bySide = new Map(earned.map((grade) => [sideOf(grade.earnedBy), grade]));

  const outcomeOf = (name: string): Grade | string => {
    const exclusion = exclusions.get(name);
    const best = exclusion?.sharesTeamGrade === false ? undefined : bySide.get(sideOf(name));
    if (best) return { ...best, ...(exclusion && { note: exclusion.reason }) };
    if (!exclusion) return `${name} met no opponent whose games count, so its strength is unknown`;
    const { reason, takesFallback } = exclusion;
    if (!takesFallback || fallbackGrade === undefined) return reason;
    const grade = fallbackGrade;
    return { grade, unrounded: grade, margin: 0, earnedBy: name, measure: null, games: 0, forfeits: 0, note: reason };
  };
  const handedIn = players.entrants.filter(({ name }) => !added.includes(name));
  return { ...scale, outcomes: new Map(handedIn.map(({ name }) => [name, outcomeOf(name)])) };
}

function earnByRubric(
  results: Results,
  rubric: readonly RubricItem[],
  graded: readonly RatedEntrant[],
  pickBest: PickBest,
): Earnings {
  const resolved = rubric.map((item) => ({ ...item, against: baselineOf(item, results) }));
  const grades = graded.map(({ standing: { name } }): Grade => {
    const gamesAgainst = (baselines: string[]): GameScore[] =>
      (results.scores.get(name) ?? []).filter(({ opponent }) => baselines.includes(opponent));
    const items = resolved.map((item) => {
      const scores = gamesAgainst([item.against]);
      const { points, played } = tally(scores);
      return markItem(item, points, played, effectiveGames(scores));
    });
    const { played: games, forfeits } = tally(gamesAgainst(resolved.map(({ against }) => against)));
    const grade = sumOf(items, "earned");
    return { grade, unrounded: grade, margin: marginOf(items), earnedBy: name, measure: grade, games, forfeits, items };
  });
  const ends: Scale["ends"] = [0, sumOf(rubric, "points")];
  grades.sort((a, b) => b.grade - a.grade);
  return { basis: "rubric", ends, range: ends, earned: pickBest(grades, ({ earnedBy }) => earnedBy) };
}

function baselineOf(item: RubricItem, { format, players, exclusions }: Results): string {
  const names = players.against.map(({ name }) => name);
  const name = findBaseline(item, names);
  const wanted = `the rubric gives points against ${quote(item.against)}`;
  if (name === undefined) {
    const met = names.length === 0 ? "no baseline" : `only ${names.map(quote).join(", ")}`;
    throw new InputError(`${wanted}, but the ${format.kind} was played against ${met}`, { code: "unknown-baseline" });
  }
  const exclusion = exclusions.get(name);
  if (exclusion?.voidsGames) throw new InputError(`${wanted}, but none of its games counts: ${exclusion.reason}`);
  return name;
}

function earnOnScale(
  { players }: Results,
  { scale, by }: LinearScale,
  {
    rated,
    graded,
    rankOf,
  }: { rated: RatedEntrant[]; graded: RatedEntrant[]; rankOf: (entrant: RatedEntrant) => number },
  pickBest: PickBest,
): Earnings {
  const scoreBasis = players.against.length > 0 ? "score" : "expected score";
  const basis = by === "rank" ? by : scoreBasis;
  const estimateOf = (entrant: RatedEntrant): Estimate => {
    const { score, rankLow, rankHigh } = entrant.standing;
    if (basis === "score") return [score, scoreMargin(score, entrant.effectiveGames)];
    if (basis === "expected score")
      return [entrant.standing.expectedScore, ratioMargin(entrant, graded[0], rated.length)];
    const rankAmong = (others: RatedEntrant[]): number =>
      1 + others.filter((other) => rankOf(other) < rankOf(entrant)).length;
    return [rankAmong(graded), Math.max(rankAmong(rated) - rankLow, rankHigh - rankAmong(rated))];
  };
  const estimates = new Map(
    pickBest(graded, ({ standing }) => standing.name).map((entrant) => [entrant, estimateOf(entrant)]),
  );
  const ends = endsOf(basis, [...estimates.values()]);

  const [low, high] = scale;
  const span = Math.abs(ends[1] - ends[0]);
  const pointsOf = (difference: number): number => (high - low) * (difference < span ? difference / span : 1);
  // Against baselines, not even the rounding may depend on a classmate's result.
  const widestMargins = [...estimates].map(([{ standing }, [, margin]]) =>
    basis === "score" ? scoreMargin(0.5, standing.games) : margin,
  );
  const decimals = decimalsFor(pointsOf(Math.max(0, ...widestMargins)), scale);

  const earned = [...estimates].map(([{ standing }, [measure, margin]]): Grade => {
    const unrounded = span === 0 ? high : low + pointsOf(Math.abs(measure - ends[0]));
    const { name: earnedBy, games, forfeits } = standing;
    return {
      grade: roundTo(decimals, unrounded),
      unrounded: roundTo(MAX_DECIMALS + 2, unrounded),
      margin: margin === 0 ? 0 : roundTo(decimals, pointsOf(margin), Math.ceil),
      ...{ earnedBy, measure, games, forfeits },
    };
  });
  return { basis, ends, range: scale, earned };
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

function scoreMargin(score: number, games: number): number {
  const [low, high] = wilsonInterval(score, games);
  return Math.max(score - low, high - score);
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
function decimalsFor(margin: number, scale: LinearScale["scale"]): number {
  let decimals = 0;
  const isTooCoarse = (): boolean =>
    margin / Z < 10 ** -decimals || scale.some((end) => roundTo(decimals, end) !== end);
  while (decimals < MAX_DECIMALS && isTooCoarse()) decimals++;
  return decimals;
}

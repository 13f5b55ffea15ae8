/** A league's ranking, as a pure function of its games. */
import { effectiveGames, type GameScore, type Players, tally } from "../competition/scores.js";
import {
  ELO_PER_STRENGTH,
  expectedPoints,
  fitStrengths,
  informationOf,
  type Meeting,
  PRIOR_PRECISION,
} from "./ratings.js";
import { byName, formatOf, type LeagueEntrant, type LeagueFormat } from "./setup.js";

/**
 * Two ratings are told apart if they differ by this many standard errors. 1.96 is the 95% level. Neighbours by strength
 * share opponents, and so errors, which `variancesOf` leaves out. Their figure keeps the level in bench/league.
 */
const STANDARD_ERRORS: Record<LeagueFormat, number> = { "round-robin": 1.96, against: 1.96, "by-strength": 2.7 };

export interface Standing {
  /** From 1. Equal ratings share a rank. */
  rank: number;
  name: string;
  /** The best and the worst rank that the games cannot tell from `rank`. */
  rankLow: number;
  rankHigh: number;
  /** Points over games, from 0 to 1. */
  score: number;
  /** The score that the rating predicts against all the others. Unlike `score`, it allows for the opponents met. */
  expectedScore: number;
  /** The players' mean is 0. */
  elo: number;
  games: number;
  wins: number;
  draws: number;
  losses: number;
  /** Counted among the losses too. */
  forfeits: number;
  /** For breaking the naming rule. The disqualified share the last rank. */
  disqualified: boolean;
}

export type Scores = ReadonlyMap<string, readonly GameScore[]>;

/** A standing, and how far luck may have moved its `expectedScore`, at the 95% level. */
export interface RatedEntrant {
  standing: Standing;
  expectedScoreMargin: number;
  /** Its games as evidence, which is fewer than were played if some repeat others. */
  effectiveGames: number;
}

/** Best first, and by name within a rank. */
export function rankLeague(setup: Players, scores: Scores): Standing[] {
  return rateEntrants(setup, scores).map(({ standing }) => standing);
}

/** In the order of `rankLeague`. */
export function rateEntrants(setup: Players, scores: Scores): RatedEntrant[] {
  const { entrants, against } = setup;
  const standardErrors = STANDARD_ERRORS[formatOf(setup)];
  // A fixed order gives the same rounding errors, however the entrants were listed.
  const players = [...[...entrants].sort(byName), ...[...against].sort(byName)];
  const tallies = players.map(({ name }) => tally(scores.get(name) ?? []));
  const meetings = meetingsOf(players, scores);
  const strengths = fitStrengths(
    tallies.map(({ points }) => points),
    meetings,
  );
  const variances = variancesOf(players, meetings, strengths);
  // Rounding makes the ratings of equal results exactly equal.
  const elos = strengths.map((strength) => rounded(strength * ELO_PER_STRENGTH, 2));
  const ranked = [...entrants.keys()];
  const qualified = ranked.filter((i) => !tallies[i].disqualified);
  const field = against.length > 0 ? [...against.keys()].map((i) => entrants.length + i) : ranked;

  const ranksOf = (i: number): Pick<Standing, "rank" | "rankLow" | "rankHigh"> => {
    const last = qualified.length + 1;
    if (tallies[i].disqualified) return { rank: last, rankLow: last, rankHigh: last };
    const clearlyAbove = (a: number, b: number): boolean =>
      strengths[a] - strengths[b] > standardErrors * Math.sqrt(variances[a] + variances[b]);
    return {
      rank: 1 + qualified.filter((other) => elos[other] > elos[i]).length,
      rankLow: 1 + qualified.filter((other) => clearlyAbove(other, i)).length,
      rankHigh: qualified.filter((other) => !clearlyAbove(i, other)).length,
    };
  };
  const expectedScoreAt = (i: number, strength: number): number => {
    const others = field.filter((other) => other !== i);
    return others.reduce((sum, other) => sum + expectedPoints(strength - strengths[other]), 0) / others.length;
  };
  return ranked
    .map((i): RatedEntrant => {
      const { played, points, wins, draws, losses, forfeits, disqualified } = tallies[i];
      const score = played === 0 ? 0 : points / played;
      const expectedScore = expectedScoreAt(i, strengths[i]);
      const reach = standardErrors * Math.sqrt(variances[i]);
      const ends = [-reach, reach].map((step) => expectedScoreAt(i, strengths[i] + step));
      return {
        standing: {
          name: players[i].name,
          ...ranksOf(i),
          ...{ score, expectedScore: rounded(expectedScore, 4), elo: elos[i] },
          ...{ games: played, wins, draws, losses, forfeits, disqualified },
        },
        expectedScoreMargin: Math.max(expectedScore - ends[0], ends[1] - expectedScore),
        effectiveGames: effectiveGames(scores.get(players[i].name) ?? []),
      };
    })
    .sort((a, b) => a.standing.rank - b.standing.rank);
}

/** `repeats` is how many of the games it takes to make one independent game. */
type CountedMeeting = Meeting & { repeats: number };

function meetingsOf(players: readonly LeagueEntrant[], scores: Scores): CountedMeeting[] {
  const indexes = new Map(players.map(({ name }, i) => [name, i]));
  return players.flatMap(({ name }, a) => {
    const gamesWith = new Map<number, GameScore[]>();
    for (const score of scores.get(name) ?? []) {
      const b = indexes.get(score.opponent) as number;
      if (b > a) gamesWith.set(b, [...(gamesWith.get(b) ?? []), score]);
    }
    return [...gamesWith]
      .map(([b, games]) => ({ a, b, games: games.length, repeats: games.length / effectiveGames(games) }))
      .sort((x, y) => x.b - y.b);
  });
}

/**
 * The variance of each strength, with the others taken as known. Copies of a program repeat the same games, so the
 * luck of a meeting counts once for each copy met (the sandwich estimator, with a cluster for each program). A
 * game that is repeated within a meeting likewise adds its luck again, and no evidence.
 */
function variancesOf(
  players: readonly LeagueEntrant[],
  meetings: readonly CountedMeeting[],
  strengths: number[],
): number[] {
  const opponents = players.map((): { hash: string; information: number; repeats: number }[] => []);
  for (const meeting of meetings) {
    const information = informationOf(meeting, strengths);
    const { a, b, repeats } = meeting;
    opponents[a].push({ hash: players[b].hash, information, repeats });
    opponents[b].push({ hash: players[a].hash, information, repeats });
  }
  return opponents.map((met) => {
    const copies = new Map<string, number>();
    for (const { hash } of met) copies.set(hash, (copies.get(hash) ?? 0) + 1);
    let precision = PRIOR_PRECISION;
    let noise = PRIOR_PRECISION;
    for (const { hash, information, repeats } of met) {
      precision += information;
      noise += information * repeats * (copies.get(hash) as number);
    }
    return noise / precision ** 2;
  });
}

/** Adding 0 turns -0 into 0, as JSON does. */
function rounded(value: number, decimals: number): number {
  return Math.round(value * 10 ** decimals) / 10 ** decimals + 0;
}

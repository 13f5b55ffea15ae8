/** The order of a finished group, and the rule that settled each tie. */
import type { Lot } from "./draw.js";
import type { GameScore, Tally } from "../competition/scores.js";

export type TieBreak = "head-to-head" | "record-against" | "stone-margin" | "lot";

export interface Standing extends Tally {
  name: string;
  /** The rule that left this entrant alone in its place. Null if points did, and while the group is unfinished. */
  decidedBy: TieBreak | null;
  /** With `record-against`, the finisher in question, or several that were still level. Otherwise empty. */
  against: string[];
}

/** Entrants that nothing has separated yet. */
type Tier = Standing[];

interface Comparison {
  rule: TieBreak;
  tier: Tier;
  against?: string[];
  /** Higher is better. */
  score: (standing: Standing) => number;
}

/** `byPoints` is in order of points, with the disqualified last. Fills in `decidedBy` and `against`. */
export function breakTies(byPoints: Standing[], scoresOf: (name: string) => GameScore[], lot: Lot): Standing[] {
  const tiers = split(byPoints, ({ disqualified, points }) => (disqualified ? -1 : points));
  const isTie = (tier: Tier): boolean => tier.length > 1 && !tier[0].disqualified;
  const pointsAgainst = (rivals: Tier) => (standing: Standing) =>
    scoresOf(standing.name)
      .filter(({ opponent }) => rivals.some(({ name }) => name === opponent))
      .reduce((sum, { points }) => sum + points, 0);

  // A rule is tried on every tie before the next is tried on any, since one split can settle who finished highest.
  function* comparisons(ties: Tier[]): Generator<Comparison> {
    for (const tier of ties) yield { rule: "head-to-head", tier, score: pointsAgainst(tier) };
    for (const tier of ties) {
      for (const rivals of tiers.filter((other) => other !== tier)) {
        yield { rule: "record-against", tier, against: rivals.map(({ name }) => name), score: pointsAgainst(rivals) };
      }
    }
    for (const tier of ties) yield { rule: "stone-margin", tier, score: ({ margin }) => margin };
    for (const tier of ties) yield { rule: "lot", tier, score: ({ name }) => -lot(name) };
  }

  while (tiers.some(isTie)) {
    for (const { rule, tier, against = [], score } of comparisons(tiers.filter(isTie))) {
      const parts = split(tier, score);
      if (parts.length === 1) continue;
      for (const standing of tier) Object.assign(standing, { decidedBy: rule, against });
      tiers.splice(tiers.indexOf(tier), 1, ...parts);
      break;
    }
  }
  return tiers.flat();
}

function split(tier: Tier, score: Comparison["score"]): Tier[] {
  const scores = tier.map(score);
  return [...new Set(scores)].sort((a, b) => b - a).map((value) => tier.filter((_, i) => scores[i] === value));
}

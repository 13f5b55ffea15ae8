/**
 * Elo and the sequential test, from the pentanomial model: the two games of a pair share an opening, so the pair is
 * the sample. The formulas are those of Michel Van den Bergh, "The generalized likelihood ratio for the expectation
 * value of a multinomial distribution", and of Art Owen, "Empirical Likelihood" (2001), chapter 2.
 */

/** How many pairs gave the first player 0, ½, 1, 1½ and 2 points. */
export type Pentanomial = [number, number, number, number, number];

/** At a score of 0% or 100%, the estimate and one end of its 95% interval are infinite. */
export interface Elo {
  difference: number;
  low: number;
  high: number;
}

/** H0 is that the Elo difference is `elo0`, and H1 that it is `elo1`. */
export interface Hypotheses {
  elo0: number;
  elo1: number;
}

export interface Sprt extends Hypotheses {
  llr: number;
  accepted: "H0" | "H1" | null;
}

/** Wald's bound, ln((1 − β) / α), for α = β = 0.05. The lower bound is its negative. */
export const LLR_BOUND = Math.log(0.95 / 0.05);

/** Half the 95th percentile of χ² with one degree of freedom (Wilks's theorem). */
const INTERVAL_DROP = 3.841458820694124 / 2;

export function estimateElo(pairs: Pentanomial): Elo | null {
  const count = sumOverPairs(pairs, () => 1);
  if (count === 0) return null;
  const score = sumOverPairs(pairs, (outcome) => outcome) / count;
  const boundTowards = (end: 0 | 1): number =>
    score === end ? end : bisect(score, end, (mean) => likelihoodDrop(pairs, mean) < INTERVAL_DROP);
  return { difference: eloOf(score), low: eloOf(boundTowards(0)), high: eloOf(boundTowards(1)) };
}

/** The generalized sequential probability ratio test, after these pairs. */
export function testSequentially(pairs: Pentanomial, { elo0, elo1 }: Hypotheses): Sprt {
  const llr = likelihoodDrop(pairs, scoreOf(elo0)) - likelihoodDrop(pairs, scoreOf(elo1));
  return { elo0, elo1, llr, accepted: acceptedHypothesis(llr) };
}

function acceptedHypothesis(llr: number): Sprt["accepted"] {
  if (llr >= LLR_BOUND) return "H1";
  if (llr <= -LLR_BOUND) return "H0";
  return null;
}

/**
 * How far the best log-likelihood falls when the expected score must be `mean`: the maximum over λ of
 * Σ nᵢ ln(1 + λ(aᵢ − mean)), for outcomes aᵢ seen nᵢ times. An end of λ's range gives weight to an outcome
 * that was never seen, so a one-sided match needs no invented counts.
 */
function likelihoodDrop(pairs: Pentanomial, mean: number): number {
  const slope = (lambda: number): number => sumOverPairs(pairs, (a) => (a - mean) / (1 + lambda * (a - mean)));
  const best = bisect(-1 / (1 - mean), 1 / mean, (lambda) => slope(lambda) > 0);
  return sumOverPairs(pairs, (a) => Math.log1p(best * (a - mean)));
}

/** Sums over the pairs played. An outcome is a pair's score, from 0 to 1. */
function sumOverPairs(pairs: Pentanomial, term: (outcome: number) => number): number {
  return pairs.reduce((sum, count, halfPoints) => (count === 0 ? sum : sum + count * term(halfPoints / 4)), 0);
}

/** Where `holds` stops being true, on the way from `from` to `to`. */
function bisect(from: number, to: number, holds: (value: number) => boolean): number {
  for (let step = 0; step < 50; step++) {
    const middle = (from + to) / 2;
    if (holds(middle)) from = middle;
    else to = middle;
  }
  return (from + to) / 2;
}

function scoreOf(elo: number): number {
  return 1 / (1 + 10 ** (-elo / 400));
}

function eloOf(score: number): number {
  return 400 * Math.log10(score / (1 - score));
}

/**
 * Bradley-Terry strengths with a normal prior, by Newton's method. A player that is stronger by d expects
 * 1 / (1 + exp(-d)) of the points. The prior keeps the strength of a perfect score finite.
 */

export const ELO_PER_STRENGTH = 400 / Math.LN10;
/** One over the prior's variance. Its standard deviation is 600 Elo. */
export const PRIOR_PRECISION = (ELO_PER_STRENGTH / 600) ** 2;

const TOLERANCE = 1e-9;
const MAX_NEWTON_STEPS = 200;
/** A longer step could overshoot where the likelihood is nearly flat. */
const LONGEST_STEP = 1;

/** The games between the players with the indexes `a` and `b`. */
export interface Meeting {
  a: number;
  b: number;
  games: number;
}

export function expectedPoints(difference: number): number {
  return 1 / (1 + Math.exp(-difference));
}

/** The Fisher information of a meeting, which is also the variance of its points. */
export function informationOf({ a, b, games }: Meeting, strengths: readonly number[]): number {
  const chance = expectedPoints(strengths[a] - strengths[b]);
  return games * chance * (1 - chance);
}

/** The most probable strengths, given each player's total `points`. Their mean is 0. */
export function fitStrengths(points: readonly number[], meetings: readonly Meeting[]): number[] {
  let strengths = points.map(() => 0);
  for (let i = 0; i < MAX_NEWTON_STEPS; i++) {
    const step = newtonStep(points, meetings, strengths);
    const length = step.reduce((longest, each) => Math.max(longest, Math.abs(each)), 0);
    if (length < TOLERANCE) break;
    const scale = Math.min(1, LONGEST_STEP / length);
    strengths = addScaled(strengths, scale, step);
  }
  return strengths;
}

function newtonStep(points: readonly number[], meetings: readonly Meeting[], strengths: number[]): number[] {
  const gradient = addScaled(points, -PRIOR_PRECISION, strengths);
  for (const { a, b, games } of meetings) {
    const expected = games * expectedPoints(strengths[a] - strengths[b]);
    gradient[a] -= expected;
    gradient[b] -= games - expected;
  }
  // A game that both forfeit gives no points, which would only move all the strengths down together.
  const mean = gradient.reduce((sum, each) => sum + each, 0) / gradient.length;
  const weights = meetings.map((meeting) => informationOf(meeting, strengths));
  const timesHessian = (vector: readonly number[]): number[] => {
    const product = vector.map((each) => PRIOR_PRECISION * each);
    meetings.forEach(({ a, b }, i) => {
      const pull = weights[i] * (vector[a] - vector[b]);
      product[a] += pull;
      product[b] -= pull;
    });
    return product;
  };
  return conjugateGradients(
    timesHessian,
    gradient.map((each) => each - mean),
  );
}

/** Solves `times(x) = target` for a symmetric, positive definite matrix, without ever storing the matrix. */
function conjugateGradients(times: (vector: readonly number[]) => number[], target: number[]): number[] {
  let solution = target.map(() => 0);
  let residual = target;
  let direction = target;
  let error = dot(residual, residual);
  const enough = error * 1e-8;
  for (let i = 0; i < 2 * target.length && error > enough; i++) {
    const product = times(direction);
    const distance = error / dot(direction, product);
    solution = addScaled(solution, distance, direction);
    residual = addScaled(residual, -distance, product);
    const nextError = dot(residual, residual);
    direction = addScaled(residual, nextError / error, direction);
    error = nextError;
  }
  return solution;
}

function dot(a: readonly number[], b: readonly number[]): number {
  return a.reduce((sum, each, i) => sum + each * b[i], 0);
}

function addScaled(a: readonly number[], scale: number, b: readonly number[]): number[] {
  return a.map((each, i) => each + scale * b[i]);
}

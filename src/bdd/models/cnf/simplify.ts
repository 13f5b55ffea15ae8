/** Rewrites a formula into a smaller one with exactly the same solutions. */
import { type Clauses, variableOf, withoutTautologies } from "./literals.js";
import { Propagator } from "./propagator.js";

export interface Simplified {
  /** The literals that hold in every solution. */
  units: number[];
  /** Pairs of literals that are equal in every solution. The first is positive, and its variable is in no clause or unit. */
  equivalences: [replaced: number, kept: number][];
  /** What is left to satisfy. None of these mentions a unit's variable. */
  clauses: number[][];
}

/** Probing takes quadratic time on a chain of implications, so it stops after this many steps in all. */
const MAX_PROBING_STEPS = 30_000_000;
const MAX_ROUNDS = 5;

/** Unit propagation, in linear time. A formula that it shows to have no solution becomes one empty clause. */
export function propagateUnits(given: Clauses, count: number): Simplified {
  const clauses = withoutTautologies(given);
  const propagator = new Propagator(clauses, count);
  if (propagator.isContradictory) return contradiction();
  return { units: propagator.trail, equivalences: [], clauses: propagator.remainderOf(clauses) };
}

/** Removes failed and equivalent literals, by trying both values of each variable. */
export function probeLiterals(start: Simplified, count: number): Simplified {
  let { units, equivalences, clauses } = start;
  let stepsLeft = MAX_PROBING_STEPS;
  for (let round = 0; round < MAX_ROUNDS && stepsLeft > 0; round++) {
    const propagator = new Propagator(clauses, count);
    const replacements = propagator.isContradictory ? undefined : probe(propagator, stepsLeft);
    if (!replacements) return contradiction();
    if (replacements.size === 0 && propagator.trail.length === 0) break;
    stepsLeft -= propagator.steps;
    const replace = (literal: number): number => replacements.get(literal) ?? literal;
    const rewritten = [...propagator.remainderOf(clauses), ...propagator.trail.map((unit) => [unit])];
    const rest = propagateUnits(
      rewritten.map((clause) => clause.map(replace)),
      count,
    );
    units = [...units, ...rest.units];
    equivalences = [
      ...equivalences.map(([replaced, kept]): [number, number] => [replaced, replace(kept)]),
      ...[...replacements].filter(([replaced]) => replaced > 0),
    ];
    clauses = rest.clauses;
  }
  return { units, equivalences, clauses: withoutRepeats(clauses) };
}

/** The whole formula as clauses again. */
export function allClauses({ units, equivalences, clauses }: Simplified): number[][] {
  const bothWays = equivalences.flatMap(([replaced, kept]) => [
    [replaced, -kept],
    [-replaced, kept],
  ]);
  return [...clauses, ...bothWays, ...units.map((unit) => [unit])];
}

function contradiction(): Simplified {
  return { units: [], equivalences: [], clauses: [[]] };
}

/**
 * Leaves the forced literals on the trail, and returns a replacement for each equivalent literal and its negation.
 * Returns undefined if there is no solution.
 */
function probe(propagator: Propagator, maxSteps: number): Map<number, number> | undefined {
  const replacements = new Map<number, number>();
  for (let literal = 1; literal <= propagator.variableCount && propagator.steps < maxSteps; literal++) {
    if (!propagator.isOpen(literal) || replacements.has(literal)) continue;
    const ifTrue = consequences(propagator, literal);
    const ifFalse = consequences(propagator, -literal);
    if (!ifTrue || !ifFalse) {
      if (!propagator.assign(ifTrue ? literal : -literal)) return undefined;
      continue;
    }
    const followsIfFalse = new Set(ifFalse);
    for (const other of ifTrue) {
      if (followsIfFalse.has(other) && !propagator.assign(other)) return undefined;
      // Only later variables are replaced, and each only once, so no replacement is itself replaced.
      if (followsIfFalse.has(-other) && variableOf(other) > variableOf(literal) && !replacements.has(other)) {
        replacements.set(other, literal).set(-other, -literal);
      }
    }
  }
  return replacements;
}

/** What unit propagation derives from a literal, or undefined at a conflict. */
function consequences(propagator: Propagator, literal: number): number[] | undefined {
  const before = propagator.trail.length;
  const derived = propagator.assign(literal) ? propagator.trail.slice(before) : undefined;
  propagator.undo(before);
  return derived;
}

function withoutRepeats(clauses: number[][]): number[][] {
  return [...new Map(clauses.map((clause) => [clause.toSorted((a, b) => a - b).join(), clause])).values()];
}

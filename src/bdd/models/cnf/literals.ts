/** Literal 3 says that variable 2 is true, and −3 that it is false, as in DIMACS. */
export type Clauses = readonly (readonly number[])[];

export function variableOf(literal: number): number {
  return Math.abs(literal) - 1;
}

export function literalOf(variable: number, value: boolean): number {
  return value ? variable + 1 : -(variable + 1);
}

/** A literal as an index: twice its variable, plus 1 if it is negated. */
export function indexOfLiteral(literal: number): number {
  return literal > 0 ? 2 * literal - 2 : -2 * literal - 1;
}

export function literalAtIndex(index: number): number {
  return literalOf(index >> 1, (index & 1) === 0);
}

/** Without repeated literals, and without the clauses that hold a literal and its negation. */
export function withoutTautologies(clauses: Clauses): number[][] {
  return clauses.flatMap((clause) => {
    const literals = new Set(clause);
    return clause.some((literal) => literals.has(-literal)) ? [] : [[...literals]];
  });
}

/** Literal 3 says that variable 2 is true, and −3 that it is false, as in DIMACS. */
export type Clauses = readonly (readonly number[])[];

export function variableOf(literal: number): number {
  return Math.abs(literal) - 1;
}

export function literalOf(variable: number, value: boolean): number {
  return value ? variable + 1 : -(variable + 1);
}

/** Without repeated literals, and without the clauses that hold a literal and its negation. */
export function withoutTautologies(clauses: Clauses): number[][] {
  return clauses.flatMap((clause) => {
    const literals = new Set(clause);
    return clause.some((literal) => literals.has(-literal)) ? [] : [[...literals]];
  });
}

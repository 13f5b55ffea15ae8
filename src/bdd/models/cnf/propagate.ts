export interface Propagated {
  /** The literals that hold in every solution. */
  units: number[];
  /** What is left to satisfy: none of these mentions a unit's variable. */
  clauses: number[][];
}

/** Unit propagation, in linear time. Returns undefined if it finds that there is no solution. */
export function propagate(given: readonly (readonly number[])[]): Propagated | undefined {
  const clauses = given.flatMap((clause) => {
    const literals = new Set(clause);
    return clause.some((literal) => literals.has(-literal)) ? [] : [[...literals]];
  });
  const clausesWith = new Map<number, number[]>();
  clauses.forEach((clause, index) => {
    for (const literal of clause) {
      const indices = clausesWith.get(literal);
      if (indices) indices.push(index);
      else clausesWith.set(literal, [index]);
    }
  });
  const notFalse = clauses.map((clause) => clause.length);
  if (notFalse.includes(0)) return undefined;
  // Iterating over a Set also visits the units that are added meanwhile.
  const units = new Set(clauses.filter((clause) => clause.length === 1).flat());
  for (const unit of units) {
    if (units.has(-unit)) return undefined;
    for (const index of clausesWith.get(-unit) ?? []) {
      if (--notFalse[index] !== 1) continue;
      const last = clauses[index].find((literal) => !units.has(-literal));
      if (last === undefined) return undefined;
      units.add(last);
    }
  }
  const open = clauses.filter((clause) => !clause.some((literal) => units.has(literal)));
  return { units: [...units], clauses: open.map((clause) => clause.filter((literal) => !units.has(-literal))) };
}

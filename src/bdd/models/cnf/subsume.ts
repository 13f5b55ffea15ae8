/**
 * Subsumption and self-subsuming resolution (Eén and Biere, 2005). Vivifying finds the same, but far more slowly on the
 * tens of thousands of near copies that translators of feature models write.
 */
import { type Clauses, indexOfLiteral, variableOf } from "./literals.js";

const MAX_STEPS = 50_000_000;

/** No clause may name a variable twice. */
export function subsume(given: Clauses, variableCount: number): (readonly number[])[] {
  const clauses: (readonly number[] | undefined)[] = given.toSorted((a, b) => a.length - b.length);
  // A bit for each variable, shared with others, rules out most pairs of clauses.
  const signatureOf = (clause: readonly number[] = []): number =>
    clause.reduce((bits, literal) => bits | (1 << variableOf(literal)), 0);
  const signatures = Int32Array.from(clauses, signatureOf);
  const clausesWith = Array.from({ length: variableCount }, (): number[] => []);
  clauses.forEach((clause, index) => clause?.forEach((literal) => clausesWith[variableOf(literal)].push(index)));
  const isInClause = new Uint8Array(2 * variableCount);
  const queue = [...clauses.keys()];
  let steps = 0;
  for (const index of queue) {
    const clause = clauses[index];
    if (!clause?.length || steps > MAX_STEPS) continue;
    const signature = signatures[index];
    const candidates = clause
      .map((literal) => clausesWith[variableOf(literal)])
      .reduce((a, b) => (b.length < a.length ? b : a));
    for (const literal of clause) isInClause[indexOfLiteral(literal)] = 1;
    steps += candidates.length;
    for (const other of candidates) {
      const longer = (signature & ~signatures[other]) === 0 && other !== index ? clauses[other] : undefined;
      if (!longer) continue;
      let shared = 0;
      let opposite = 0;
      for (const literal of longer) {
        if (isInClause[indexOfLiteral(literal)]) shared++;
        else if (isInClause[indexOfLiteral(-literal)]) opposite = literal;
      }
      steps += longer.length;
      if (shared === clause.length) clauses[other] = undefined;
      else if (shared === clause.length - 1 && opposite !== 0) {
        clauses[other] = longer.filter((literal) => literal !== opposite);
        queue.push(other);
      }
      signatures[other] = clauses[other] === longer ? signatures[other] : signatureOf(clauses[other]);
    }
    for (const literal of clause) isInClause[indexOfLiteral(literal)] = 0;
  }
  return clauses.filter((clause) => clause !== undefined);
}

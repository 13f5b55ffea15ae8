/**
 * Shortens and removes clauses by making their literals false one at a time, and propagating. This covers subsumption
 * and self-subsuming resolution. The solver must have learnt nothing, since a clause may not be removed on the
 * strength of its own consequences.
 */
import { Integers, List } from "./lists";
import {
  addClause,
  backtrack,
  Clause,
  clauseAt,
  decide,
  FALSE,
  isContradictory,
  levels,
  levelStarts,
  OPEN,
  originals,
  propagate,
  reasons,
  steps,
  trail,
  TRUE,
  valueOf,
  variableCount,
} from "./propagate";

const literals = new List();
let isNeeded!: Integers;

/** Goes through the clauses that are there now, in their order, until `lastStep`. */
export function shortenClauses(lastStep: i64): void {
  isNeeded = Integers.zeros(variableCount);
  for (let i = 0, count = originals.length; i < count && steps < lastStep && !isContradictory; i++) {
    const clause = clauseAt(originals[i]);
    if (clause.size == 2) continue;
    clause.isOff = true;
    const refuting = refute(clause);
    collectDecisionsBehind(refuting ? clauseAt(refuting) : clause);
    backtrack(0);
    clause.isOff = literals.length < clause.size;
    if (clause.isOff) addClause(literals);
  }
}

/** Turns off each clause that the others imply, from the last to the first, until `lastStep`. */
export function removeImpliedClauses(lastStep: i64): void {
  for (let i = originals.length - 1; i >= 0 && steps < lastStep && !isContradictory; i--) {
    const clause = clauseAt(originals[i]);
    if (clause.isOff) continue;
    clause.isOff = true;
    clause.isOff = refute(clause) != 0;
    backtrack(0);
  }
}

/** Returns the clause that keeps this one from being false, or 0 if none does. */
function refute(clause: Clause): i32 {
  // Propagation reorders a clause, so its literals are copied first.
  literals.length = 0;
  for (let i = 0; i < clause.size; i++) {
    if (valueOf(clause[i]) == TRUE) return changetype<i32>(clause);
    literals.push(clause[i]);
  }
  for (let i = 0; i < literals.length; i++) {
    const literal = literals[i];
    if (valueOf(literal) == TRUE) return reasons[literal >> 1];
    if (valueOf(literal) != OPEN) continue;
    decide(literal ^ 1);
    const conflict = propagate();
    if (conflict) return conflict;
  }
  return 0;
}

/** Leaves in `literals` the negations of the decisions that made the clause's literals false, and any true literal. */
function collectDecisionsBehind(clause: Clause): void {
  literals.length = 0;
  for (let i = 0; i < clause.size; i++) {
    if (valueOf(clause[i]) == TRUE) literals.push(clause[i]);
    else if (valueOf(clause[i]) == FALSE) need(clause[i]);
  }
  if (levelStarts.length == 0) return;
  for (let next = trail.length - 1; next >= levelStarts[0]; next--) {
    const variable = trail[next] >> 1;
    if (!isNeeded[variable]) continue;
    if (reasons[variable]) {
      const reason = clauseAt(reasons[variable]);
      for (let i = 0; i < reason.size; i++) need(reason[i]);
    } else literals.push(trail[next] ^ 1);
    isNeeded[variable] = 0;
  }
}

function need(literal: i32): void {
  if (levels[literal >> 1] > 0) isNeeded[literal >> 1] = 1;
}

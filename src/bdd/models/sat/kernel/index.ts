/** The kernel's exports. A list is passed by calls of `push`, and returned in `output`. */
import { allocateLearning } from "./learn";
import { List } from "./lists";
import {
  addClause,
  allocateVariables,
  clauseAt,
  isContradictory,
  OPEN,
  originals,
  phases,
  spend,
  steps,
  trail,
  TRUE,
  valueOf,
  variableCount,
} from "./propagate";
import { allocateQueue, clearQueue, enqueue } from "./queue";
import { allocateModel, model, search } from "./search";
import { output, split, startSplitting } from "./split";
import { removeImpliedClauses, shortenClauses } from "./vivify";

const input = new List();
let randomState: u32 = 1;

export function initialize(count: i32): void {
  allocateVariables(count);
  allocateQueue(count);
  allocateLearning(count);
  allocateModel(count);
}

export function push(value: i32): void {
  input.push(value);
}

export function stepCount(): f64 {
  return f64(steps);
}

export function outputAddress(): usize {
  return output.address;
}

export function outputLength(): i32 {
  return output.length;
}

export function modelAddress(): usize {
  return changetype<usize>(model);
}

export function addPushedClause(): void {
  addClause(input);
  input.length = 0;
}

/** The first variable pushed is decided first. */
export function queuePushedVariables(): void {
  clearQueue();
  spend(input.length);
  while (input.length > 0) enqueue(input[--input.length]);
}

export function solveAssumingPushed(maxSteps: f64): i32 {
  const result = search(input, steps + i64(maxSteps));
  input.length = 0;
  return result;
}

/** Marsaglia's xorshift gives the bits. */
export function randomizePhases(): void {
  for (let variable = 0; variable < variableCount; variable++) {
    randomState ^= randomState << 13;
    randomState ^= randomState >> 17;
    randomState ^= randomState << 5;
    phases[variable] = randomState >> 31;
  }
  spend(variableCount >> 1);
}

export function shorten(maxSteps: f64): void {
  shortenClauses(steps + i64(maxSteps));
}

export function removeImplied(maxSteps: f64): void {
  removeImpliedClauses(steps + i64(maxSteps));
}

/** The fixed literals as clauses of their own, and what is left of the given clauses. Each ends with −1. */
export function outputClauses(): void {
  output.length = 0;
  if (isContradictory) return output.push(-1);
  for (let i = 0; i < trail.length; i++) {
    output.push(trail[i]);
    output.push(-1);
  }
  for (let i = 0; i < originals.length; i++) {
    const clause = clauseAt(originals[i]);
    const start = output.length;
    let isLeft = !clause.isOff;
    for (let k = 0; k < clause.size; k++) {
      if (valueOf(clause[k]) == TRUE) isLeft = false;
      if (valueOf(clause[k]) == OPEN) output.push(clause[k]);
    }
    if (isLeft) output.push(-1);
    else output.length = start;
  }
}

export function startSplittingPushed(): void {
  startSplitting(input);
  input.length = 0;
}

export function splitFor(maxSteps: f64): bool {
  output.length = 0;
  return split(steps + i64(maxSteps));
}

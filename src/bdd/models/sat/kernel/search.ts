/** Conflict-driven clause learning, with saved phases and restarts by Luby's sequence. */
import { learnFrom } from "./learn";
import { Integers, List } from "./lists";
import {
  assign,
  backtrack,
  decide,
  FALSE,
  isContradictory,
  levels,
  levelStarts,
  phases,
  propagate,
  setContradictory,
  steps,
  valueOf,
} from "./propagate";
import { firstOpenVariable, NO_VARIABLE, recordValues, rewindQueue } from "./queue";

export const SATISFIABLE = 1;
export const UNSATISFIABLE = -1;
export const UNKNOWN = 0;

const CONFLICTS_PER_RESTART = 64;

/** For each variable, its value in the last solution that had it. */
export let model!: Integers;

export function allocateModel(count: i32): void {
  model = Integers.zeros(count);
}

/**
 * Looks for values of the queue's variables that agree with the trail and the assumptions, and make no clause false.
 * It never undoes a level that was there at the start, but may add to the last one what it finds to follow.
 * It gives up at the first conflict after `lastStep`.
 */
export function search(assumptions: List, lastStep: i64): i32 {
  const floor = levelStarts.length;
  const result = isContradictory ? UNSATISFIABLE : searchAbove(floor, assumptions, lastStep);
  if (result == SATISFIABLE) recordValues(model);
  backtrack(floor);
  return result;
}

function searchAbove(floor: i32, assumptions: List, lastStep: i64): i32 {
  // Knuth's reluctant doubling gives Luby's sequence.
  let restarts = 1;
  let interval = 1;
  let conflictsLeft = CONFLICTS_PER_RESTART;
  rewindQueue();
  for (;;) {
    const conflict = propagate();
    const level = levelStarts.length;
    if (conflict) {
      if (level == 0) setContradictory();
      else {
        const clause = learnFrom(conflict);
        if (level > floor) {
          backtrack(max(floor, clause.size > 1 ? levels[clause[1] >> 1] : 0));
          assign(clause[0], changetype<i32>(clause));
          rewindQueue();
        }
      }
      if (level == floor) return UNSATISFIABLE;
      conflictsLeft = steps > lastStep ? 0 : conflictsLeft - 1;
    } else if (conflictsLeft <= 0) {
      if (steps > lastStep) return UNKNOWN;
      const isLast = (restarts & -restarts) == interval;
      if (isLast) restarts++;
      interval = isLast ? 1 : 2 * interval;
      conflictsLeft = CONFLICTS_PER_RESTART * interval;
      backtrack(floor + assumptions.length);
      rewindQueue();
    } else if (level - floor < assumptions.length) {
      if (valueOf(assumptions[level - floor]) == FALSE) return UNSATISFIABLE;
      decide(assumptions[level - floor]);
    } else {
      const variable = firstOpenVariable();
      if (variable == NO_VARIABLE) return SATISFIABLE;
      decide((variable << 1) | phases[variable]);
    }
  }
  return UNKNOWN;
}

/**
 * The variables that a search may decide, with those of recent conflicts first (variable move-to-front). A search
 * within a part of the formula queues only that part's variables.
 */
import { Integers } from "./lists";
import { OPEN, valueOf } from "./propagate";

export const NO_VARIABLE = -1;

let ahead!: Integers;
let behind!: Integers;
/** A variable nearer the front has a higher stamp. Those up to `lastOldStamp` are not in the queue. */
let stamps: usize = 0;
let lastStamp: i64 = 0;
let lastOldStamp: i64 = 0;
let front = NO_VARIABLE;
/** Every variable ahead of this one has a value. */
let cursor = NO_VARIABLE;

export function allocateQueue(count: i32): void {
  ahead = Integers.zeros(count);
  behind = Integers.zeros(count);
  stamps = changetype<usize>(Integers.zeros(2 * count));
}

export function stampOf(variable: i32): i64 {
  return load<i64>(stamps + (variable << 3));
}

export function clearQueue(): void {
  lastOldStamp = lastStamp;
  front = cursor = NO_VARIABLE;
}

/** The variable must not be in the queue. */
export function enqueue(variable: i32): void {
  store<i64>(stamps + (variable << 3), ++lastStamp);
  behind[variable] = front;
  if (front != NO_VARIABLE) ahead[front] = variable;
  front = cursor = variable;
}

export function moveToFront(variable: i32): void {
  if (variable == front || stampOf(variable) <= lastOldStamp) return;
  behind[ahead[variable]] = behind[variable];
  if (behind[variable] != NO_VARIABLE) ahead[behind[variable]] = ahead[variable];
  enqueue(variable);
}

/** Call it after backtracking. */
export function rewindQueue(): void {
  cursor = front;
}

export function firstOpenVariable(): i32 {
  while (cursor != NO_VARIABLE && valueOf(cursor << 1) != OPEN) cursor = behind[cursor];
  return cursor;
}

/** Copies the value of each variable in the queue. */
export function recordValues(model: Integers): void {
  for (let variable = front; variable != NO_VARIABLE; variable = behind[variable]) {
    model[variable] = valueOf(variable << 1);
  }
}

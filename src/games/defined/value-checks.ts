/** Small tests of a module's values. The games load no package, so they cannot use a schema library. */
import type { Player } from "../game.js";

const MAX_LINE_LENGTH = 200;

export function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Not an instance of a class, such as a Set. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  return isRecord(value) && [Object.prototype, null].includes(Object.getPrototypeOf(value) as object | null);
}

export function isNumber(value: unknown): value is number {
  return Number.isFinite(value);
}

export function isPlayer(value: unknown): value is Player {
  return value === 0 || value === 1;
}

/** Text without control characters, which could move a terminal's cursor. */
export function isLine(value: unknown): value is string {
  return typeof value === "string" && value.length <= MAX_LINE_LENGTH && !/\p{Cc}/u.test(value);
}

/** Unlike `every`, it does not skip the holes of a sparse array. */
export function isListOf(value: unknown, isItem: (item: unknown) => boolean): value is unknown[] {
  return Array.isArray(value) && value.findIndex((item) => !isItem(item)) < 0;
}

export function isPairOf(value: unknown, isItem: (item: unknown) => boolean): value is [unknown, unknown] {
  return isListOf(value, isItem) && value.length === 2;
}

/** Checks what a caller passes to a library that may load no package. */
import { InputError, quote } from "./errors.js";
import { formatCount } from "./format.js";

export function checkInteger(what: string, value: number, min: number, max = Infinity): void {
  if (Number.isInteger(value) && value >= min && value <= max) return;
  const range = max === Infinity ? `, ${min} or more` : ` from ${min} to ${formatCount(max)}`;
  throw new InputError(`${what} must be a whole number${range}, not ${describeValue(value)}`, {
    code: "invalid-option",
  });
}

/** Any value that an untyped caller may pass, as it appears in a message. */
export function describeValue(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (value instanceof Object) return Array.isArray(value) ? "an array" : "an object";
  return String(value);
}

/** Written as `{ … }`, in any realm, and not made by a class. */
export function isPlainObject(value: unknown): value is Record<string, unknown> {
  if (typeof value !== "object" || value === null) return false;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

/** Refuses unknown options, so that a misspelt limit is not silently ignored. */
export function checkOptions(options: unknown, known: readonly string[], example: string): void {
  if (!isPlainObject(options)) throw new InputError(`give options such as ${example}, not ${describeValue(options)}`);
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown !== undefined) throw new InputError(`there is no option ${quote(unknown)}; give some such as ${example}`);
}

/** Reads a list to its end first: a generator may run operations, which must not happen in the middle of ours. */
export function toList<T>(what: string, items: Iterable<T>): T[] {
  if (typeof items?.[Symbol.iterator] !== "function")
    throw new InputError(`give a list of ${what}, not ${describeValue(items)}`);
  return [...items];
}

export function checkSeed(seed: number): void {
  if (!Number.isFinite(seed)) throw new InputError(`a seed is a number, not ${describeValue(seed)}`);
}

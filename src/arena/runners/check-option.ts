/** Checks of the options that a program passes. A JavaScript caller may pass a value of any type. */
import { inspect } from "node:util";
import { InputError } from "../../common/errors.js";

type Range = readonly [min: number, max: number];

export function invalidOption(name: string, expected: string, value: unknown): InputError {
  return new InputError(`${name} must be ${expected}, not ${inspect(value)}`, { code: "invalid-option" });
}

export function checkNumber(name: string, value: number, [min, max]: Range): number {
  if (typeof value === "number" && value >= min && value <= max) return value;
  throw invalidOption(name, `a number from ${min} to ${max}`, value);
}

export function checkInteger(name: string, value: number, [min, max]: Range): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  throw invalidOption(name, `a whole number from ${min} to ${max}`, value);
}

export function checkChoice<T>(name: string, value: T, choices: readonly T[]): T {
  if (choices.includes(value)) return value;
  throw invalidOption(name, `one of ${choices.join(", ")}`, value);
}

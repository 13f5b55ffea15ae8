/** Checks of the options that a program passes. Each schema's message says what its value must be. */
import { inspect } from "node:util";
import { z } from "zod";
import { InputError } from "../../common/errors.js";

type Range = readonly [min: number, max: number];

export const flag = z.boolean("true or false");
export const text = z.string("a string that is not empty").min(1, "a string that is not empty");
export const path = z.string("a path").min(1, "a path");

export function number([min, max]: Range): z.ZodNumber {
  const expected = `a number from ${min} to ${max}`;
  return z.number(expected).min(min, expected).max(max, expected);
}

export function integer([min, max]: Range): z.ZodInt {
  const expected = `a whole number from ${min} to ${max}`;
  return z.int(expected).min(min, expected).max(max, expected);
}

export function oneOf<const Choice extends string>(choices: readonly Choice[]): z.ZodLiteral<Choice> {
  return z.literal(choices, `one of ${choices.join(", ")}`);
}

export function listOf(what: string): z.ZodReadonly<z.ZodArray<z.ZodString>> {
  return z.array(text, `an array of ${what}`).readonly();
}

export function callback<Callback>(): z.ZodOptional<z.ZodType<Callback, Callback>> {
  return z.custom<Callback>((value) => typeof value === "function", "a function").optional();
}

/** It refuses other keys, since a misspelt option would otherwise change grades in silence. */
export function optionsOf<Shape extends z.ZodRawShape>(shape: Shape): z.ZodObject<Shape, z.core.$strict> {
  const expected = (code?: string): string =>
    code === "unrecognized_keys" ? `one of ${Object.keys(shape).join(", ")}` : "an object";
  return z.strictObject(shape, { error: ({ code }) => expected(code) });
}

/** Throws an InputError that names the first wrong option. `name` is that of the whole value. */
export function parseOptions<Parsed>(schema: z.ZodType<Parsed>, value: unknown, name = "the options"): Parsed {
  const { success, data, error } = schema.safeParse(value, { reportInput: true });
  if (success) return data;
  const [issue] = error.issues;
  const place = issue.path.join(".");
  if (issue.code !== "unrecognized_keys") throw invalidOption(place || name, issue.message, issue.input);
  throw invalidOption(place ? `a name in ${place}` : "an option's name", issue.message, issue.keys[0]);
}

export function invalidOption(name: string, expected: string, value: unknown): InputError {
  return new InputError(`${name} must be ${expected}, not ${inspect(value)}`, { code: "invalid-option" });
}

/** What the readers of line-based files share. */
import { InputError, quote } from "../../common/errors.js";
import { formatCount } from "../../common/format.js";

export const MAX_FILE_VARIABLES = 1_000_000;

export interface Line {
  number: number;
  text: string;
}

/** The lines that hold something, trimmed. */
export function* linesOf(text: string): Generator<Line, undefined> {
  if (typeof text !== "string") throw new InputError("give the file's text, as a string");
  let number = 0;
  for (const [, content] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) {
    number++;
    const trimmed = content.trim();
    if (trimmed !== "") yield { number, text: trimmed };
  }
}

export function wordsOf(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

export function lineError({ number }: Pick<Line, "number">, message: string): InputError {
  return new InputError(`line ${number}: ${message}`);
}

export function parseInteger(line: Line, what: string, word: string | undefined, min: number, max: number): number {
  const value = /^[+-]?\d+$/.test(word ?? "") ? Number(word) : NaN;
  if (value >= min && value <= max) return value;
  const range = `a whole number from ${formatCount(min)} to ${formatCount(max)}`;
  throw lineError(line, `${what} must be ${range}, ${word === undefined ? "but is missing" : `not ${quote(word)}`}`);
}

/** A manager's names must differ. Given names come before made-up ones, and a repeat gets a suffix: A, A#2. */
export function distinctNames(
  given: readonly (string | undefined)[],
  defaultName: (variable: number) => string,
): string[] {
  const taken = new Set(given);
  const uses = new Map<string, number>();
  return Array.from(given, (name, variable) => {
    const stem = name ?? defaultName(variable);
    let use = uses.get(stem) ?? 0;
    let result: string;
    do result = ++use === 1 ? stem : `${stem}#${use}`;
    while (taken.has(result) && result !== name);
    uses.set(stem, use);
    taken.add(result);
    return result;
  });
}

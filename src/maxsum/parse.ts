/** Reads a list of numbers as people type or save it. */
import { InputError } from "../common/errors.js";
import { DecimalCollector, type Decimals, withPlainMinus } from "./decimals.js";
import { SeparatorCheck } from "./separators.js";

export interface ParsedNumbers extends Decimals {
  /** Readings that were chosen over a less likely one. */
  warnings: string[];
}

const CLOSING_BRACKET: Partial<Record<string, string>> = { "(": ")", "[": "]", "{": "}", "<": ">" };

function* numberedLines(text: string): Generator<[string, number]> {
  let line = 1;
  for (const [, content] of text.matchAll(/([^\r\n]*)(?:\r\n?|\n|$)/g)) yield [content.trim(), line++];
}

/** Takes off one pair of brackets around the whole list, and keeps the lines where they are. */
function unwrap(text: string): { body: string; bracketed: boolean } {
  const trimmed = text.trim();
  const closing = CLOSING_BRACKET[trimmed[0]];
  if (closing === undefined) return { body: text, bracketed: false };
  const indent = text.slice(0, text.indexOf(trimmed[0]));
  if (!trimmed.endsWith(closing)) {
    const line = indent.split(/\r\n?|\n/).length;
    throw new InputError(`line ${line}: the list starts with "${trimmed[0]}" but does not end with "${closing}"`);
  }
  return { body: indent + trimmed.slice(1, -1), bracketed: true };
}

/** Numbers are split by spaces, commas, semicolons or lines. A mistake's message starts with its line. */
export function parseNumbers(text: string): ParsedNumbers {
  const { body, bracketed } = unwrap(withPlainMinus(text));
  const numbers = new DecimalCollector();
  const separators = new SeparatorCheck();
  for (const [content, line] of numberedLines(body)) {
    if (content === "") continue;
    separators.seeLine(content, line);
    let phraseStart = -1;
    let phraseEnd = -1;
    const endPhrase = (): void => {
      if (phraseStart >= 0) separators.seePhrase(content.slice(phraseStart, phraseEnd), line);
    };
    for (const { 0: word, index } of content.matchAll(/[^\s,;]+/g)) {
      if (index !== phraseEnd + 1 || content[phraseEnd] !== ",") {
        endPhrase();
        phraseStart = index;
      }
      phraseEnd = index + word.length;
      try {
        numbers.add(word);
      } catch (error) {
        throw error instanceof InputError ? new InputError(`line ${line}: ${error.message}`) : error;
      }
    }
    endPhrase();
  }
  const warnings = separators.verdict(bracketed);
  return { ...numbers.finish(), warnings };
}

/** Tells the commas, spaces and points that split a list from those that may be a part of one number. */
import { InputError, quote } from "../../common/errors.js";

const GROUPED = /^[+-]?\d{1,3}(,\d{2,3}){0,5},\d{3}(\.\d*)?$/;
const DECIMAL_COMMA = /^[+-]?(\d+|\d{1,3}(\.\d{3}){1,5}),\d+(e[+-]?\d+)?$/i;
const GROUPED_BY_POINT = /^[+-]?[1-9]\d{0,2}\.\d{3}$/;
const GROUPED_BY_SPACE = /^[+-]?\d{1,3}( \d{3}){1,5}([.,]\d+)?$/;
/** Nobody starts a list's item with a spare zero, or parts two items with a thin or no-break space. */
const SPLIT_NUMBER = /[+-]?\d{1,20}(,0\d| 0\d\d(?!\d)|[\u00a0\u2007\u2009\u202f]\d{3}(?!\d))[\d,.]{0,20}/;

/** Longer text is not one number. */
export const MAX_AMBIGUOUS_LENGTH = 64;

const ADVICE = 'write one number as 1000 or 1.5, and separate numbers as in "1, 5"';

interface AmbiguousText {
  text: string;
  line: number;
}

function describe({ text, line }: AmbiguousText, reading: string): string {
  return `line ${line}: ${quote(text)} ${reading}; ${ADVICE}`;
}

function ambiguity(ambiguous: AmbiguousText): InputError {
  return new InputError(describe(ambiguous, "could be one number or several"));
}

/** The parser reports each piece of a list to it, and asks for the verdict at the end. */
export class SeparatorCheck {
  #lines = 0;
  #phrases = 0;
  #commasSplit = false;
  #pointsAreDecimal = false;
  #comma?: AmbiguousText;
  #point?: AmbiguousText;
  #space?: AmbiguousText;

  /** `text` is a word with a leading zero or after an unusual space, and what stands before it. */
  seeJoint(text: string, line: number): void {
    const split = SPLIT_NUMBER.exec(text);
    if (split) throw ambiguity({ text: split[0], line });
  }

  /** The line's words are `source[start..end)`. The start of a long line may be negative: it is no longer held. */
  seeLine(source: string, start: number, end: number, words: number, line: number): void {
    this.#lines++;
    if (words === 1 || this.#space || end - start > MAX_AMBIGUOUS_LENGTH) return;
    const text = source.slice(start, end);
    if (GROUPED_BY_SPACE.test(text)) this.#space = { text, line };
  }

  /** A phrase is one or more words joined by bare commas. Its text is looked at only while it can change the verdict. */
  seePhrase(source: string, start: number, end: number, words: number, hasPoint: boolean, line: number): void {
    this.#phrases++;
    if (words === 1 && (!hasPoint || this.#pointsAreDecimal)) return;
    const text = end - start > MAX_AMBIGUOUS_LENGTH ? "" : source.slice(start, end);
    if (words > 1) {
      if (GROUPED.test(text) || DECIMAL_COMMA.test(text)) this.#comma ??= { text, line };
      else this.#commasSplit = true;
    }
    if (GROUPED_BY_POINT.test(text)) this.#point ??= { text, line };
    else if (hasPoint) this.#pointsAreDecimal = true;
  }

  /** Throws where two readings are as likely. Where one is far likelier, returns a warning that names it. */
  verdict(bracketed: boolean): string[] {
    const warnings = [];
    // "[1,5]" is JSON, and a bare "1,5" is hardly meant as a list of one number. "1,5 2,5" could be anything.
    const alone = this.#phrases === 1;
    if (this.#comma && !(alone && bracketed)) {
      if (!alone && !this.#commasSplit) throw ambiguity(this.#comma);
      warnings.push(describe(this.#comma, "is read as separate numbers"));
    }
    if (this.#space && this.#lines > 1) warnings.push(describe(this.#space, "is read as separate numbers"));
    if (this.#point && !this.#pointsAreDecimal && !bracketed) {
      warnings.push(`line ${this.#point.line}: the point in ${quote(this.#point.text)} is read as a decimal point`);
    }
    return warnings;
  }
}

/** Reads a list of numbers as people type or save it, in parts of any size, holding only the last few characters. */
import { InputError } from "../../common/errors.js";
import { atLine, type DecimalCollector, MAX_NUMBER_LENGTH, withPlainMinus } from "../decimals.js";
import { MAX_AMBIGUOUS_LENGTH, SeparatorCheck } from "./separators.js";

const CLOSING_BRACKET: Partial<Record<string, string>> = { "(": ")", "[": "]", "{": "}", "<": ">" };
const [LF, CR, SPACE, COMMA, MINUS, POINT, ZERO, SEMICOLON] = Array.from("\n\r ,-.0;", (char) => char.charCodeAt(0));
const MAX_QUICK_DIGITS = 15;

const IS_SEPARATOR = new Uint8Array(0x10000);
for (const char of ",;\t\n\v\f\r \u00a0\u1680\u2028\u2029\u202f\u205f\u3000\ufeff")
  IS_SEPARATOR[char.charCodeAt(0)] = 1;
IS_SEPARATOR.fill(1, 0x2000, 0x200b);

export function opensList(text: string): boolean {
  return CLOSING_BRACKET[text.trimStart().charAt(0)] !== undefined;
}

/** Numbers are split by spaces, commas, semicolons or lines. A mistake's message starts with its line. */
export class ListParser {
  readonly #separators = new SeparatorCheck();
  /** The end of what was read, to look back on, then what is still to be read from `#next`. Positions are within it. */
  #text = "\n";
  #next = 1;
  #started = false;
  #bracket?: { opening: string; closing: string; line: number };
  #closed = false;
  #wordEnd = -2;
  #lineStart = 0;
  #lineWords = 0;
  #phraseStart = 0;
  #phraseWords = 0;
  #phraseHasPoint = false;

  constructor(
    private readonly numbers: DecimalCollector,
    private line = 1,
  ) {}

  write(part: string): void {
    // After many separators, the last phrase would no longer be in the text that is kept.
    if (this.#next - this.#wordEnd > 1) this.#endPhrase();
    const dropped = Math.max(0, this.#next - 2 * MAX_AMBIGUOUS_LENGTH);
    // Joining makes a flat string, which is quicker to index than the result of +.
    const text = (this.#text = [this.#text.slice(dropped), withPlainMinus(part)].join(""));
    this.#next -= dropped;
    this.#wordEnd -= dropped;
    this.#lineStart -= dropped;
    this.#phraseStart -= dropped;

    // The last word may go on in the next part.
    let end = text.length;
    while (end > this.#next && !IS_SEPARATOR[text.charCodeAt(end - 1)]) end--;
    this.#scan(text, end);
    if (text.length - end > 2 * MAX_NUMBER_LENGTH) this.#addWord(text.slice(end));
  }

  /** Returns warnings of readings that were chosen over a less likely one. */
  end(): string[] {
    this.write("\n");
    if (this.#bracket && !this.#closed) {
      const { opening, closing, line } = this.#bracket;
      throw new InputError(`line ${line}: the list starts with "${opening}" but does not end with "${closing}"`);
    }
    return this.#separators.verdict(this.#bracket !== undefined);
  }

  #scan(text: string, end: number): void {
    let at = this.#next;
    while (at < end) {
      let code = text.charCodeAt(at);
      if (IS_SEPARATOR[code]) {
        if (code === CR || (code === LF && text.charCodeAt(at - 1) !== CR)) this.#endLine();
        at++;
        continue;
      }
      const start = at;
      const negative = +(code === MINUS);
      at += negative;
      let digits = 0;
      let point = -1;
      for (; ; at++) {
        code = text.charCodeAt(at);
        if ((code - ZERO) >>> 0 < 10) digits = digits * 10 + (code - ZERO);
        else if (code === POINT && point < 0) point = at;
        else break;
      }
      const count = at - start - negative - +(point >= 0);
      const plain =
        IS_SEPARATOR[code] === 1 && count > 0 && count <= MAX_QUICK_DIGITS && this.#started && !this.#closed;
      if (plain && this.numbers.addDigits(1 - 2 * negative, digits, point < 0 ? 0 : at - point - 1)) {
        this.#seeWord(text, start, at, point >= 0);
      } else {
        while (!IS_SEPARATOR[text.charCodeAt(at)]) at++;
        this.#readUnusualWord(text, start, at);
      }
    }
    this.#next = at;
  }

  #readUnusualWord(text: string, start: number, end: number): void {
    if (this.#closed) throw new InputError(`line ${this.line}: there is more after the list's closing bracket`);
    const closing = this.#started ? undefined : CLOSING_BRACKET[text[start]];
    if (closing) this.#bracket = { opening: text[start++], closing, line: this.line };
    this.#started = true;
    this.#closed = text[end - 1] === this.#bracket?.closing;
    if (this.#closed) end--;
    if (start === end) return;
    const word = text.slice(start, end);
    this.#addWord(word);
    this.#seeWord(text, start, end, word.includes("."));
  }

  #addWord(word: string): void {
    try {
      this.numbers.add(word);
    } catch (error) {
      throw atLine(this.line, error);
    }
  }

  #seeWord(text: string, start: number, end: number, hasPoint: boolean): void {
    const joint = start === this.#wordEnd + 1 ? text.charCodeAt(start - 1) : LF;
    const spareZero = text.charCodeAt(start) === ZERO && (text.charCodeAt(start + 1) - ZERO) >>> 0 < 10;
    if (joint > SEMICOLON || (spareZero && (joint === COMMA || joint === SPACE))) {
      this.#separators.seeJoint(text.slice(Math.max(0, start - 22), end), this.line);
    }
    if (joint !== COMMA) {
      this.#endPhrase();
      this.#phraseStart = start;
    }
    this.#phraseWords++;
    if (hasPoint) this.#phraseHasPoint = true;
    if (this.#lineWords++ === 0) this.#lineStart = start;
    this.#wordEnd = end;
  }

  #endPhrase(): void {
    const words = this.#phraseWords;
    if (words === 0) return;
    this.#separators.seePhrase(this.#text, this.#phraseStart, this.#wordEnd, words, this.#phraseHasPoint, this.line);
    this.#phraseWords = 0;
    this.#phraseHasPoint = false;
  }

  #endLine(): void {
    this.#endPhrase();
    const words = this.#lineWords;
    if (words > 0) this.#separators.seeLine(this.#text, this.#lineStart, this.#wordEnd, words, this.line);
    this.#lineWords = 0;
    this.line++;
  }
}

/** Reads a list of numbers, a block at a time, under each dialect that has made sense so far. */
import { InputError, quote } from "../../common/errors.js";
import { parseNumber } from "../../common/table/cells.js";
import { compareReadings, type DecimalMark, type Dialect } from "../../common/table/dialect.js";
import { atLine, countLines } from "../../common/table/rows.js";
import type { DecimalCollector } from "../decimals.js";

interface ListDialect {
  decimal: DecimalMark;
  /** Line ends, tabs and semicolons always split. With " " spaces do too, and with "," both spaces and commas. */
  delimiter: string;
  word: RegExp;
  /** Text without this reads the same as under the dialects before it, and need not be read again. */
  differsAt: RegExp;
}

const BETWEEN_SPACES = /(?:[^\s,;]|,(?=[\d.+-]))+/g;
const WHOLE_CELL = /[^\s;](?:[^\n\t;]*[^\s;])?/g;
const DIALECTS: ListDialect[] = [
  { delimiter: ",", decimal: ".", word: /[^\s,;]+/g, differsAt: /,/ },
  { delimiter: " ", decimal: ".", word: BETWEEN_SPACES, differsAt: /,\d/ },
  { delimiter: " ", decimal: ",", word: BETWEEN_SPACES, differsAt: /,\d|\./ },
  { delimiter: "\n", decimal: ".", word: WHOLE_CELL, differsAt: /[,(]|[^\S\n\t]\d/ },
  { delimiter: "\n", decimal: ",", word: WHOLE_CELL, differsAt: /[.,(]|[^\S\n\t]\d/ },
];

/** Nobody starts an item with a spare zero, or parts two items with a thin or no-break space. */
const SPLIT_NUMBER: Partial<Record<string, RegExp>> = {
  ",": /(?:,0\d| 0\d\d(?!\d)|[\u00a0\u2007\u2009\u202f]\d{3}(?!\d))(?<=\d\D\d+)/,
  " ": /(?: 0\d\d|[\u00a0\u2007\u2009\u202f]\d{3})(?!\d)(?<=\d\D\d+)/,
};
const MAY_BE_ONE_NUMBER = /(?<![^\s;])[+-]?(\d+,\d+|\d{1,3}(,\d{3})+(\.\d+)?)(?![^\s;])/;
const CLOSING_BRACKET: Partial<Record<string, string>> = { "(": ")", "[": "]", "{": "}", "<": ">" };

/** Between spaces or commas, "(2)" is more likely a note than a negative number. */
function parseWord(word: string, { delimiter, decimal }: ListDialect): string | undefined {
  return delimiter !== "\n" && word.startsWith("(") ? undefined : parseNumber(word, decimal);
}

export class ListReader {
  readonly warnings: string[] = [];
  #dialects: ListDialect[];
  #bracket?: { opening: string; closing: string; line: number; closed: boolean };
  #started = false;

  constructor(
    private readonly numbers: DecimalCollector,
    private readonly given: Dialect,
    private line: number,
  ) {
    const delimiter = given.delimiter?.replace(/[^, ]/, "\n");
    this.#dialects = DIALECTS.filter(
      (each) => each.delimiter === (delimiter ?? each.delimiter) && each.decimal === (given.decimal ?? each.decimal),
    );
    if (this.#dialects.length === 0)
      throw new InputError("in a list, a comma cannot be both the delimiter and the decimal mark");
  }

  get splitsAtCommas(): boolean {
    return this.#dialects[0].delimiter === ",";
  }

  /** A block must not end inside a number. */
  write(block: string): void {
    let text = this.#withoutBrackets(block);
    if (this.given.delimiter?.match(/[^\n, ]/)) text = text.replaceAll(this.given.delimiter, ";");
    if (this.#dialects.slice(1).some(({ differsAt }) => differsAt.test(text))) this.#compareDialects(text);
    const [dialect] = this.#dialects;
    let at = this.#splitNumberIn(text, dialect);
    try {
      if (at >= 0) {
        const shown = text.slice(Math.max(0, at - 20), at + 20).replace(/^[^]{0,19}\n|\n[^]*/g, "");
        throw new InputError(`${quote(shown)} could be one number or several; choose with --delimiter`);
      }
      const start = dialect.delimiter === "," ? this.numbers.addPlainNumbers(text) : 0;
      for (const { 0: word, index } of text.slice(start).matchAll(dialect.word)) {
        at = start + index;
        const number = parseWord(word, dialect);
        if (number === undefined) throw new InputError(`${quote(word)} is not a number`);
        this.numbers.add(number);
      }
    } catch (error) {
      throw atLine(this.line + countLines(text.slice(0, at)), error);
    }
    this.line += countLines(block);
  }

  end(): void {
    if (!this.#bracket || this.#bracket.closed) return;
    const { opening, closing, line } = this.#bracket;
    throw new InputError(`line ${line}: the list starts with "${opening}" but does not end with "${closing}"`);
  }

  #splitNumberIn(text: string, { delimiter }: ListDialect): number {
    return this.given.delimiter === undefined ? (SPLIT_NUMBER[delimiter]?.exec(text)?.index ?? -1) : -1;
  }

  #compareDialects(text: string): void {
    let readings = this.#dialects.flatMap((dialect) => {
      const values = (text.match(dialect.word) ?? []).map((word) => parseWord(word, dialect) ?? "");
      return this.#splitNumberIn(text, dialect) < 0 && values.every(Boolean) ? [{ dialect, values }] : [];
    });
    // A single line such as "100 200 300" is not meant as a column of one number.
    if (!/\S\s*\n\s*\S/.test(text))
      readings = readings.filter(({ dialect }, i) => i === 0 || dialect.delimiter !== "\n");
    // "1,5" alone is hardly meant as a list of one number, and "[1,5]" is JSON. "1,5 2,5" could be anything.
    const isAlone = !/\S[\s;]+[^\s;]/.test(text) && readings[0]?.dialect.delimiter === ",";
    const doubts = compareReadings(readings, isAlone || !/\d,\d/.test(text));
    if (readings.length > 0)
      this.#dialects = readings.slice(0, doubts.length > 0 ? 1 : undefined).map(({ dialect }) => dialect);
    if (this.#bracket && this.splitsAtCommas) return;
    const doubtful = doubts.length === 0 && this.splitsAtCommas && MAY_BE_ONE_NUMBER.exec(text);
    this.warnings.push(...(doubtful ? [`${quote(doubtful[0])} is read as separate numbers`] : doubts));
  }

  #withoutBrackets(block: string): string {
    let text = block;
    const opening = this.#started ? "" : text.trimStart().charAt(0);
    const closing = CLOSING_BRACKET[opening];
    this.#started ||= opening !== "";
    // A column may start with a negative amount, such as "(300)".
    if (closing && !/^\s*\([^\n)]*\)\s*\n\s*\S/.test(text)) {
      const line = this.line + countLines(text.slice(0, text.indexOf(opening)));
      this.#bracket = { opening, closing, line, closed: false };
      text = text.replace(opening, "");
    }
    if (!this.#bracket) return text;
    const end = this.#bracket.closed ? -1 : text.indexOf(this.#bracket.closing);
    if (end < 0 && !this.#bracket.closed) return text;
    this.#bracket.closed = true;
    const more = text.slice(end + 1).search(/[^\s,;]/);
    if (more < 0) return text.slice(0, Math.max(0, end));
    const line = this.line + countLines(text.slice(0, end + 1 + more));
    throw new InputError(`line ${line}: there is more after the list's closing bracket`);
  }
}

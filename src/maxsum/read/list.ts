/** Reads a list, or a single row or column of cells without quotes. */
import { InputError, quote } from "../../common/errors.js";
import { ambiguity, cellReader, isNumber, looksLikeAmount, marksOf } from "../../common/table/cells.js";
import type { Dialect } from "../../common/table/dialect.js";
import { atLine, countLines } from "../../common/table/rows.js";
import type { DecimalCollector } from "../decimals.js";

export interface List {
  /** The first block, without its title and opening bracket, but with the title's line ends. */
  text: string;
  titles: { text: string; line: number }[];
  closingBracket?: string;
}

// Line ends, tabs and semicolons always split. Spreadsheets group digits with no-break spaces, so those do not.
const BETWEEN_ANY = /(?:[^\s,;]|(?<=\d)[\u00a0\u2009\u202f](?=\d))+/g;
const BETWEEN_SPACES = /(?:[^\s,;]|,(?=[^\s;])|(?<=\d)[\u00a0\u2009\u202f](?=\d))+/gu;
const WHOLE_CELL = /[^\s;](?:[^\n\t;]*[^\s;])?/g;
const CLOSING_BRACKET: Partial<Record<string, string>> = { "(": ")", "[": "]", "{": "}", "<": ">" };

/** A title starts with a word, or a year and a word. Unlike a row of data, it ends in no number but a year. */
const isTitle = (line: string): boolean =>
  /^(?!(NaN|Infinity|n\/a)$)([^\p{L}\d]*|\d{4} )\p{L}/iu.test(line) &&
  !/(\d\s|[,;\t])\s*-?(?!(19|20)\d\d)[\d.]+\W*$/.test(line) &&
  !line.split(/[\t;]/).every(looksLikeAmount);

export function findList(head: string): List {
  const lines = head.split("\n").map((text, i) => ({ text, line: i + 1 }));
  const skip = lines.find(({ text }) => /[^\s,;]/.test(text) && !isTitle(text.trim()))?.line ?? 1;
  const titles = lines.slice(0, skip - 1).filter(({ text }) => /[^\s,;]/.test(text));
  const text = lines.map((each) => (each.line < skip ? "" : each.text)).join("\n");
  const opening = text.trimStart().charAt(0);
  // A column may start with a negative amount, such as "(300)".
  const closingBracket = /^\s*\([^)]*\)[\s,;]*[^\s,;]/.test(text) ? undefined : CLOSING_BRACKET[opening];
  return { text: closingBracket ? text.replace(opening, "") : text, titles, closingBracket };
}

/** The pattern of one number in `text`, which starts at `line`. Throws if a space or a comma may or may not split. */
function findWord(text: string, line: number, list: List, { decimal, delimiter }: Dialect): RegExp {
  const split = decimal === "," ? BETWEEN_SPACES : BETWEEN_ANY;
  if (delimiter) return delimiter === " " ? BETWEEN_SPACES : /,|any/.test(delimiter) ? split : WHOLE_CELL;
  const wordsOf = (word: RegExp): string[] => text.match(word) ?? [];
  const isPlain = !/[^-+.,;\de\s\u2212\p{Bidi_Control}]|\d[\u00a0\u2009\u202f]\d/iu.test(text);
  if (isPlain && !/\d[ ,]\d/.test(text)) return split;
  const joined = [WHOLE_CELL, BETWEEN_SPACES].find((word) => wordsOf(word).every(isNumber));
  const doubtful = joined && wordsOf(joined).find((word) => /\d[ ,]\d/.test(word));
  if (!isPlain || !joined || !doubtful) return isPlain ? split : (joined ?? BETWEEN_SPACES);

  const cells = wordsOf(joined);
  const hasSpaces = cells.some((cell) => cell.includes(" "));
  // Nobody wraps a list into pairs under a heading, or with single numbers between them.
  const lines = text.trim().split(/\s*\n\s*/);
  const isPairs = lines.length > 1 && lines.length === cells.length && !/,\d+,\d+(?![\d.,])/.test(text);
  const isColumn = isPairs && (list.titles.length > 0 || lines.slice(1, -1).some((each) => !each.includes(",")));
  if (!hasSpaces && (decimal ?? isColumn)) return joined;
  // A single number is hardly what "1 200", "100,200,300" or "[1,5]" means.
  const isAlone = cells.length === 1 && list.titles.length === 0;
  if (isAlone && (list.closingBracket ?? /^-?\d+(( \d+)+|(,[1-9]\d*){2,})$/.test(doubtful))) return split;
  const asOne = hasSpaces ? [{ delimiter: "\n" }] : marksOf(cells).map((mark) => ({ decimal: mark }));
  const asTable = lines.length > 1 ? "; if it is a table, give --column" : "";
  throw atLine(
    line + countLines(text.slice(0, text.indexOf(doubtful))),
    ambiguity(doubtful, [{ delimiter: "any" }, ...asOne], asTable),
  );
}

/** `blocks` starts with `list.text`. */
export async function readList(
  blocks: AsyncIterable<string>,
  list: List,
  options: Dialect,
  numbers: DecimalCollector,
): Promise<void> {
  const { closingBracket } = list;
  let [word, readCell, isQuick] = [BETWEEN_ANY, (cell: string): string => cell, true];
  let [line, isClosed, unseen] = [1, false, ["", " ", ",", "."]];
  for await (const block of blocks) {
    let text = /^[^\n, ]$/.test(options.delimiter ?? "") ? block.replaceAll(options.delimiter ?? "", ";") : block;
    const end: number = isClosed ? 0 : closingBracket ? text.indexOf(closingBracket) : -1;
    if (end >= 0 && /[^\s,;]/.test(text.slice(isClosed ? 0 : end + 1)))
      throw new InputError(`line ${line + countLines(text.trimEnd())}: there is more after the list's closing bracket`);
    if (end >= 0) [text, isClosed] = [text.slice(0, end), true];

    // A plain list is judged at its start, and again at its first space, comma and point.
    if (isQuick && unseen.some((char) => text.includes(char))) {
      unseen = unseen.filter((char) => !text.includes(char));
      word = findWord(text, line, list, options);
      const sample = text.match(word) ?? [];
      const isBare =
        (list.titles.length === 0 && sample.every((each) => each.includes("."))) || /\d,? +-?\d|,/.test(text);
      const marks = options.decimal
        ? [options.decimal]
        : word === BETWEEN_ANY && isBare
          ? (["."] as const)
          : marksOf(sample);
      readCell = cellReader(marks);
      isQuick = word === BETWEEN_ANY && (marks.length === 1 ? marks[0] === "." : !text.includes("."));
    }
    const start = isQuick ? numbers.addPlainNumbers(text) : 0;
    for (const { 0: cell, index } of text.slice(start).matchAll(word)) {
      try {
        // Between spaces, "(2)" may be a note, and "3-" or "-£" a piece of something else.
        if (word !== WHOLE_CELL && /^\(|-$|^\D*$/.test(cell)) throw new InputError(`${quote(cell)} is not a number`);
        numbers.add(readCell(cell));
      } catch (error) {
        throw atLine(line + countLines(text.slice(0, start + index)), error);
      }
    }
    line += countLines(block);
  }
  if (closingBracket && !isClosed) throw new InputError(`line ${line}: the list does not end with "${closingBracket}"`);
}

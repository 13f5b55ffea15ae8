/** The cells of a table of measurements: sizes such as "n = 10k", and values such as "1.21 ms". */
import { InputError, quote } from "../../common/errors.js";
import { parseNumber } from "../../common/table/cells.js";
import type { DecimalMark, Dialect } from "../../common/table/dialect.js";
import { secondsPer } from "../time-units.js";

export interface Cell {
  text: string;
  line: number;
}

export interface Value {
  /** In seconds if the cell has a unit. */
  amount: number;
  hasUnit: boolean;
}

const MARKS: DecimalMark[] = [".", ","];
const MAX_CELL_LENGTH = 400;

export function parseValue(text: string, mark: DecimalMark): Value | undefined {
  const plain = parseNumber(text, mark);
  if (plain !== undefined) return { amount: Number(plain), hasUnit: false };
  if (text.length > MAX_CELL_LENGTH) return undefined;
  // The shell's time command and Go write minutes first, as in 1m27.2s.
  const [, minutes = "0", digits = "", rate, unit = ""] =
    /^(?:(\d+)m(?=[\d.,]+s$))?(.*\d)\s*(ops\/)?(\p{L}+)(?:\/op)?$/u.exec(text) ?? [];
  const number = Number(parseNumber(digits, mark));
  const scale = unit === "min" ? 60 : (secondsPer(unit) ?? NaN);
  const amount = rate ? scale / number : 60 * Number(minutes) + number * scale;
  return Number.isFinite(amount) ? { amount, hasUnit: true } : undefined;
}

/** A size is whole, so the mark in "1.000" or "1,000" divides thousands, unless the table says otherwise. */
export function parseSize(text: string, marks = MARKS): number | undefined {
  const [, digits = "", suffix = "", exponent = "1"] =
    /^(?:(?:n|size)\s*[=:]\s*)?([\d\s.,'’e+]+?)(?:([km])|\^(\d+)| elements| items)?$/i.exec(text) ?? [];
  if (suffix === "m") return undefined;
  const scale = suffix === "" ? 1 : suffix === "M" ? 1e6 : 1e3;
  const readings = marks.map(
    (mark) => Math.round(1e6 * scale * Number(parseNumber(digits, mark)) ** Number(exponent)) / 1e6,
  );
  const whole = readings.filter((n) => Number.isInteger(n));
  return whole.length > 0 ? Math.max(...whole) : undefined;
}

export function isNumber(text: string): boolean {
  return MARKS.some((mark) => parseValue(text, mark)) || parseSize(text) !== undefined;
}

/** A blank, a word such as "n/a" or "skipped", a spreadsheet's error, or a bound such as "> 60 s". */
export function isMissing(text: string): boolean {
  return !/\p{Nd}/u.test(text) || /^[<>]|^#DIV/.test(text);
}

/** One mark holds for the whole table. A cell that makes sense under only one mark settles it. */
export function findDecimalMark(values: Cell[], sizes: Cell[], { decimal, delimiter }: Dialect): DecimalMark {
  if (decimal) return decimal;
  const marksOfValues = values.map(({ text }) => MARKS.filter((mark) => parseValue(text, mark)));
  const marksOfSizes = sizes.map(({ text }) =>
    MARKS.filter((mark) => Number(parseNumber(text, mark)) === parseSize(text)),
  );
  const settled = [...marksOfValues, ...marksOfSizes].find((marks) => marks.length === 1);
  if (settled) return settled[0];
  // Where a point divides thousands, cells are split by semicolons.
  const doubtful = values.find(
    ({ text }, i) => marksOfValues[i].length > 1 && (delimiter === ";" ? /[.,]/ : /,/).test(text),
  );
  if (!doubtful) return ".";
  const readings = MARKS.map((mark) => `${parseValue(doubtful.text, mark)?.amount} (--decimal ${mark})`);
  throw new InputError(`line ${doubtful.line}: ${quote(doubtful.text)} could be ${readings.join(" or ")}; choose one`, {
    code: "ambiguous-dialect",
  });
}

/** Numbers as a spreadsheet shows them: with a decimal point or comma, thousands marks, a currency or brackets. */
import { InputError, quote } from "../errors.js";
import { compareReadings, type DecimalMark, type Dialect } from "./dialect.js";

export const PLAIN_NUMBER = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;
export const MAX_NUMBER_LENGTH = 400;
const MINUS_SIGNS = /[\u2010-\u2014\u2212\ufe63\uff0d]/g;
const WITH_THOUSANDS: Record<DecimalMark, RegExp> = {
  ".": /^[+-]?[1-9]\d{0,2}((,\d\d)*(,\d{3})+|([\s'’]\d{3})+)(\.\d*)?$/,
  ",": /^[+-]?[1-9]\d{0,2}((\.\d{3})+|([\s'’]\d{3})+)(,\d*)?$/,
};

export const withPlainMinus = (text: string): string => text.replace(MINUS_SIGNS, "-");

/** The cell as JavaScript would write it, if it is a number with this decimal mark. Accountants write −300 as (300). */
export function parseNumber(cell: string, mark: DecimalMark): string | undefined {
  if (cell.length > MAX_NUMBER_LENGTH) return undefined;
  if (mark === "." && PLAIN_NUMBER.test(cell)) return cell;
  let text = withPlainMinus(cell)
    .replace(/^([(+-]?)\p{Sc}\s*|\s*\p{Sc}(?=\)?$)/u, "$1")
    .replace(/^\((.*)\)$/, "-$1");
  if (WITH_THOUSANDS[mark].test(text)) text = text.replace(mark === "." ? /[,\s'’]/g : /[.\s'’]/g, "");
  if (mark === "," && text.includes(".")) return undefined;
  if (mark === ",") text = text.replace(",", ".");
  return PLAIN_NUMBER.test(text) ? text : undefined;
}

/** True of "4%" too, so that its column is refused rather than passed over for another. */
export function looksNumeric(cell = ""): boolean {
  const text = cell.replace(/\s*%$/, "");
  return (parseNumber(text, ".") ?? parseNumber(text, ",")) !== undefined;
}

/** Reads cells under both decimal marks, until a cell makes sense under only one. */
export class CellReader {
  #marks: DecimalMark[];
  #warnings: string[] = [];

  /** The first cells are given as a `sample`, so that a later one can settle the mark for an earlier one. */
  constructor(sample: readonly string[], { decimal, delimiter }: Dialect) {
    this.#marks = delimiter === ";" ? [",", "."] : [".", ","];
    if (decimal) this.#marks = [decimal];
    for (const cell of sample) this.#narrow(cell);
  }

  get warnings(): string[] {
    return this.#marks.length > 1 ? this.#warnings : [];
  }

  /** Throws unless the cell is a number. */
  read(cell: string): string {
    if (/[.,]/.test(cell)) this.#narrow(cell);
    const [mark, otherMark] = this.#marks;
    if (otherMark && this.#warnings.length === 0 && /[.,]/.test(cell)) {
      const readings = this.#marks.map((decimal) => ({
        dialect: { decimal },
        values: [parseNumber(cell, decimal) ?? ""],
      }));
      this.#warnings = compareReadings(readings, cell.includes(mark));
    }
    const number = parseNumber(cell, mark);
    if (number !== undefined) return number;
    const isOtherMark = parseNumber(cell, mark === "." ? "," : ".") !== undefined;
    const fault = isOtherMark ? `does not fit the decimal ${mark === "," ? "comma" : "point"}` : "is not a number";
    throw new InputError(`${quote(cell)} ${fault}`);
  }

  #narrow(cell: string): void {
    if (this.#marks.length === 1) return;
    const fitting = this.#marks.filter((mark) => parseNumber(cell, mark) !== undefined);
    // Once a cell has been read by convention, it is too late to change to the other mark.
    if (fitting.length === 1) this.#marks = this.#warnings.length > 0 ? [this.#marks[0]] : fitting;
  }
}

/** Numbers as a spreadsheet shows them: with a decimal point or comma, thousands marks, a currency or brackets. */
import { InputError, quote } from "../errors.js";
import { compareReadings, type DecimalMark, type Dialect } from "./dialect.js";

export const PLAIN_NUMBER = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;
const MAX_NUMBER_LENGTH = 400;
const CURRENCY_WORDS = String.raw`(?:kr|Fr|Rs|руб|лв)\.?|zł|Kč|Ft|lei|Rp|RM|TL|грн|[円元원]`;
const CURRENCY = new RegExp(
  String.raw`[A-Z]{0,3}\p{Sc}|${Intl.supportedValuesOf("currency").join("|")}|${CURRENCY_WORDS}`,
  "u",
);
const WITH_THOUSANDS: Record<DecimalMark, RegExp> = {
  ".": /^[1-9]\d{0,2}((,\d\d)*(,\d{3})+|([\p{Zs}'’]\d{3})+)(\.\d*)?$/u,
  ",": /^[1-9]\d{0,2}((\.\d{3})+|([\p{Zs}'’]\d{3})+)(,\d*)?$/u,
};
/** The ways to write a sign around the digits, n, and the currency, ¤. Accountants write −300 as (300) or 300-. */
const SIGNS = /^(?:\+?¤?\+?n¤?|(-¤?n¤?|¤-n|¤?n-¤?|n¤-|\(¤?n¤?\)|¤\(n\)|\(n\)¤))$/;

export const withPlainMinus = (text: string): string => text.replace(/[\u2010-\u2014\u2212\ufe63\uff0d]/g, "-");

export const currencyOf = (cell: string): string | undefined => CURRENCY.exec(cell)?.[0];

/** The cell as JavaScript would write it, if all of it is one number with this decimal mark. */
export function parseNumber(cell: string, mark: DecimalMark): string | undefined {
  if (cell.length > MAX_NUMBER_LENGTH) return undefined;
  if (PLAIN_NUMBER.test(cell) && (mark === "." || !cell.includes("."))) return cell;
  const text = withPlainMinus(cell.replace(/\p{Bidi_Control}/gu, "").replace(CURRENCY, "¤"));
  // The accounting format shows zero as a dash beside the currency.
  if (/^(¤\s*-|-\s*¤)$/.test(text)) return "0";
  // "- 5" may be an item of a list, "12.-" is Swiss for 12.00, and nobody writes 1.2 dollars as "$1,200".
  if (/^-\s[^¤]*$|[.,]-/.test(text) || (mark === "," && /^\W*[$£¥￥₹]\W*\d+,\d{3}\)?$/.test(cell))) return undefined;
  const [, before, digits = "", after] = /^([^\d.,]*)([\d.,](?:.*[\d.,])?)([^\d.,]*)$/.exec(text) ?? [];
  const sign = SIGNS.exec(`${before}n${after}`.replace(/\s/g, ""));
  const ungrouped = WITH_THOUSANDS[mark].test(digits)
    ? digits.replace(mark === "." ? /[^\d.]/g : /[^\d,]/g, "")
    : digits;
  const number = ungrouped.replace(mark, ".");
  if (!sign || (mark === "," && ungrouped.includes(".")) || !PLAIN_NUMBER.test(number)) return undefined;
  return sign[1] ? `-${number}` : number;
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

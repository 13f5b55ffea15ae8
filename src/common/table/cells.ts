/** Numbers as a spreadsheet shows them: with a decimal point or comma, thousands marks, a currency or brackets. */
import { InputError, quote } from "../errors.js";
import { asFlags, type DecimalMark, type Dialect } from "./dialect.js";

export const PLAIN_NUMBER = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;
const MAX_NUMBER_LENGTH = 400;
const MINUS_SIGNS = /[\u2010-\u2014\u2212\ufe63\uff0d]/g;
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

/** The cell as JavaScript would write it, if all of it is one number with this decimal mark. */
export function parseNumber(cell: string, mark: DecimalMark): string | undefined {
  if (cell.length > MAX_NUMBER_LENGTH) return undefined;
  if (PLAIN_NUMBER.test(cell) && (mark === "." || !cell.includes("."))) return cell;
  const text = cell
    .replace(/\p{Bidi_Control}/gu, "")
    .replace(MINUS_SIGNS, "-")
    .replace(CURRENCY, "¤");
  // The accounting format shows zero as a dash beside the currency.
  if (/^(¤\s*-|-\s*¤)$/.test(text)) return "0";
  // "- 5" may be an item of a list, "12.-" is Swiss for 12.00, and nobody writes 1.2 dollars as "$1,200".
  if (/^-\s[^¤]*$|[.,]-|,$/.test(text) || (mark === "," && /^\W*[$£¥￥₹]\W*\d+,\d{3}\)?$/.test(cell))) return undefined;
  const [, before, digits = "", after] = /^([^\d.,]*)([\d.,](?:.*[\d.,])?)([^\d.,]*)$/.exec(text) ?? [];
  const sign = SIGNS.exec(`${before}n${after}`.replace(/\s/g, ""));
  const ungrouped = WITH_THOUSANDS[mark].test(digits)
    ? digits.replace(mark === "." ? /[^\d.]/g : /[^\d,]/g, "")
    : digits;
  const number = ungrouped.replace(mark, ".");
  if (!sign || (mark === "," && ungrouped.includes(".")) || !PLAIN_NUMBER.test(number)) return undefined;
  return sign[1] ? `-${number}` : number;
}

export const isNumber = (cell: string): boolean => (parseNumber(cell, ".") ?? parseNumber(cell, ",")) !== undefined;

/** True of "4%" and "Kz 12,50" too, so that their column is not passed over for another. False of "Q1" and of dates. */
export function looksLikeAmount(cell: string): boolean {
  const isLabel = /^\p{L}+( \p{L}+)*[ .-]?#?\d+( \d{4})?\D*$|^(19|20)\d\d \p{L}|\d[-/]\p{L}|\d\.\d\d?\.\d/u;
  return isNumber(cell) || (/^[^\d=:]{0,7}\d+([.,'’\s]\d+)*\D{0,9}$/.test(cell) && !isLabel.test(cell));
}

/** The decimal marks that a column may have: the first cell that fits only one mark settles it. */
export function marksOf(cells: readonly string[]): DecimalMark[] {
  const cell = cells.find((each) => /[.,]/.test(each) && !parseNumber(each, ".") !== !parseNumber(each, ","));
  return cell === undefined ? [".", ","] : [parseNumber(cell, ".") ? "." : ","];
}

/** Returns a parser for a column's cells. It throws unless a cell is the same number under each mark, in the column's currency. */
export function cellReader(givenMarks: readonly DecimalMark[]): (cell: string) => string {
  let marks = givenMarks;
  let firstCurrency: string | undefined;
  return (cell) => {
    if (/^-?\d+$/.test(cell)) return cell;
    if (marks.length > 1) marks = marksOf([cell]);
    const [number, other = number] = marks.map((mark) => parseNumber(cell, mark));
    if (number === undefined) {
      const mark = marks[0] === "," ? "comma" : "point";
      throw new InputError(`${quote(cell)} ${isNumber(cell) ? `does not fit the decimal ${mark}` : "is not a number"}`);
    }
    if (number !== other) throw ambiguity(cell, [{ decimal: "." }, { decimal: "," }]);
    const currency = number === cell ? undefined : CURRENCY.exec(cell)?.[0];
    if (currency && currency !== (firstCurrency ??= currency))
      throw new InputError(`${quote(cell)} is not in ${firstCurrency}, as the amounts above are`);
    return number;
  };
}

/** The refusal of text that has several readings, each chosen by a flag. */
export function ambiguity(text: string, flags: readonly Dialect[], advice = ""): InputError {
  const readings = flags.map(({ decimal, delimiter }) => {
    const value = decimal ? Number(parseNumber(text, decimal)) : delimiter === "\n" ? "one number" : "several numbers";
    return `${value} (${asFlags({ decimal, delimiter })})`;
  });
  return new InputError(`${quote(text)} could be ${readings.join(" or ")}${advice}`, { code: "ambiguous-dialect" });
}

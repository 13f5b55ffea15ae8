/** Numbers as a spreadsheet shows them: with a decimal point or comma, and perhaps with thousands marked. */
import { InputError, quote } from "../../common/errors.js";
import { isNumber, withPlainMinus } from "../decimals.js";

type Mark = "." | ",";

const GROUPED: Record<Mark, RegExp> = {
  ".": /^[+-]?[1-9]\d{0,2}((,\d\d)*(,\d{3})+|([\s'’]\d{3})+)(\.\d*)?$/,
  ",": /^[+-]?[1-9]\d{0,2}((\.\d{3})+|([\s'’]\d{3})+)(,\d*)?$/,
};

/** The cell as a plain number, if it is one with this decimal mark. */
function reading(cell: string, mark: Mark): string | undefined {
  let text = withPlainMinus(cell);
  if (GROUPED[mark].test(text)) text = text.replace(mark === "." ? /[,\s'’]/g : /[.\s'’]/g, "");
  if (mark === "," && text.includes(".")) return undefined;
  if (mark === ",") text = text.replace(",", ".");
  return isNumber(text) ? text : undefined;
}

export function isNumberCell(cell: string): boolean {
  return (reading(cell, ".") ?? reading(cell, ",")) !== undefined;
}

/** True of "$4" and "(3)" too, so that their column is refused rather than passed over for another. */
export function looksNumeric(cell = ""): boolean {
  return isNumberCell(cell.replace(/[\p{Sc}%()]/gu, "").trim());
}

function markShownBy(cell: string): Mark | undefined {
  const marks = ([".", ","] as const).filter((mark) => reading(cell, mark) !== undefined);
  return marks.length === 1 ? marks[0] : undefined;
}

/** Returns a function that turns each cell of a column into a plain number, or throws. */
export function cellReader(sample: readonly string[], delimiter: string): (cell: string) => string {
  const usual = delimiter === ";" ? "," : ".";
  let mark = sample.map(markShownBy).find(Boolean);
  return (cell) => {
    mark ??= markShownBy(cell);
    if (mark === undefined && reading(cell, ".") !== reading(cell, ",")) {
      if (!cell.includes(usual)) {
        throw new InputError(`${quote(cell)} could be thousands or a decimal; save it without thousands separators`);
      }
      mark = usual;
    }
    const number = reading(cell, mark ?? usual);
    if (number !== undefined) return number;
    const other = `does not fit the decimal ${mark === "," ? "comma" : "point"} of the column's other numbers`;
    throw new InputError(`${quote(cell)} ${isNumberCell(cell) ? other : "is not a number"}`);
  };
}

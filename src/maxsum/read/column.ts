/** Reads one column of a table, and says what it leaves out. */
import { InputError, quote } from "../../common/errors.js";
import { plural } from "../../common/format.js";
import { atLine, type DecimalCollector } from "../decimals.js";
import { cellReader, looksNumeric } from "./cells.js";
import { skippedTitle } from "./list-shape.js";
import { type Csv, forEachRow } from "./rows.js";
import { columnsWhere, sameName, type Table } from "./table-shape.js";

const SUMMARY = /^((grand |sub-?)?totals?|sum|average|mean|summe|gesamt(summe)?|somme|totale|totaal|suma)( ?[:(].*)?$/i;
const MAX_LISTED = 20;

function chooseColumn({ header, body }: Table, wanted?: string): number {
  const names = header?.cells ?? [];
  const numeric = columnsWhere(body, (cells) => cells.some(looksNumeric));
  const list = (columns: number[]): string =>
    columns
      .slice(0, MAX_LISTED)
      .map((i) => (names[i] ? `${i + 1} ${quote(names[i])}` : `${i + 1} (starting ${quote(body[0]?.cells[i] ?? "")})`))
      .join(", ") + (columns.length > MAX_LISTED ? ", ..." : "");
  if (wanted === undefined) {
    if (numeric.length === 1) return numeric[0];
    const orList = header ? "" : ", or put [ ] around the numbers to read them as one list";
    throw new InputError(`several columns hold numbers: ${list(numeric)}; choose one with --column${orList}`);
  }
  const named = [...names.keys()].filter((i) => sameName(names[i], wanted));
  if (named.length > 1) throw new InputError(`several columns have that name: ${list(named)}; give --column a number`);
  if (named.length === 1) return named[0];
  const all = columnsWhere(header ? [header, ...body] : body, () => true);
  if (/^\d+$/.test(wanted) && all.includes(Number(wanted) - 1)) return Number(wanted) - 1;
  throw new InputError(`there is no column ${quote(wanted)}${all.length > 0 ? `; the columns are ${list(all)}` : ""}`);
}

/** Rows that were left out for the same reason. They share one warning. */
class LeftOut {
  readonly #lines: number[] = [];
  #count = 0;

  add(line: number): void {
    if (this.#count++ < MAX_LISTED) this.#lines.push(line);
  }

  warnings(reason: string): string[] {
    const more = this.#count > MAX_LISTED ? ` and ${plural(this.#count - MAX_LISTED, "other")}` : "";
    return this.#count === 0 ? [] : [`line${this.#count > 1 ? "s" : ""} ${this.#lines.join(", ")}${more}: ${reason}`];
  }
}

function headingWarnings({ titles, header, body, delimiter }: Table, index: number, wanted?: string): string[] {
  const warnings = titles.map(({ cells, line }) => skippedTitle(cells.filter(Boolean).join(delimiter), line));
  const name = header?.cells[index] ?? "";
  if (header && !(wanted !== undefined && sameName(name, wanted))) {
    warnings.push(`line ${header.line} is taken as the header; reading column ${index + 1}, ${quote(name)}`);
  }
  if (!header && body[0].cells.some((cell) => cell !== "" && !looksNumeric(cell))) {
    warnings.push(`line ${body[0].line} is read as data, not as a header; reading column ${index + 1}`);
  }
  const comma = header?.cells.length === 1 ? body.find((row) => row.cells[0].includes(",")) : undefined;
  if (comma) warnings.push(`line ${comma.line}: ${quote(comma.cells[0])} is read as one number`);
  return warnings;
}

/** `parts` is the whole text, titles included. Returns warnings. */
export async function readColumn(
  csv: Csv,
  parts: AsyncIterable<string>,
  table: Table,
  wanted: string | undefined,
  numbers: DecimalCollector,
): Promise<string[]> {
  const { header, body, delimiter } = table;
  const index = chooseColumn(table, wanted);
  const firstLine = header ? header.line + 1 : body[0].line;
  const width = (header ?? body[0]).cells.length;
  const readCell = cellReader(
    body.map((row) => row.cells[index] ?? ""),
    delimiter,
  );
  const empty = new LeftOut();
  const summaries = new LeftOut();
  const last = { line: 0, value: 0, sumAbove: 0, count: 0 };

  await forEachRow(csv, parts, delimiter, ({ cells, line }) => {
    if (line < firstLine) return;
    if (cells.some((cell, i) => i !== index && SUMMARY.test(cell))) return summaries.add(line);
    // Between spaces an empty cell leaves no trace, so a short row's cells could belong to any column.
    if (cells.slice(width).some(Boolean) || (delimiter === " " && cells.length < width)) {
      throw new InputError(
        `line ${line}: the row has ${plural(cells.length, "cell")}, but the table has ${plural(width, "column")}`,
      );
    }
    if (!cells[index]) return empty.add(line);
    try {
      const number = readCell(cells[index]);
      numbers.add(number);
      last.sumAbove += last.value;
      last.value = Number(number);
      last.line = line;
      last.count++;
    } catch (error) {
      throw atLine(line, error);
    }
  });

  const isTotal = last.count > 3 && Math.abs(last.sumAbove - last.value) < 1e-12 * Math.abs(last.value);
  return [
    ...headingWarnings(table, index, wanted),
    ...empty.warnings(`left out, with nothing in column ${index + 1}`),
    ...summaries.warnings("left out as a total or an average"),
    ...(isTotal
      ? [
          `line ${last.line}: ${last.value} is read as data, but is the sum of the numbers above it; remove it if it is a total`,
        ]
      : []),
  ];
}

/** Tells a table from a list, and reads one of its columns. */
import { InputError, quote } from "../../common/errors.js";
import { plural } from "../../common/format.js";
import {
  ambiguity,
  cellReader,
  isNumber,
  looksLikeAmount,
  marksOf,
  parseNumber,
  PLAIN_NUMBER,
} from "../../common/table/cells.js";
import type { Dialect } from "../../common/table/dialect.js";
import {
  atLine,
  columnsWith,
  countFilled,
  findDelimiter,
  findHeader,
  type Row,
  rowsOf,
  sameName,
  sampleOf,
  splitRows,
} from "../../common/table/rows.js";
import type { DecimalCollector } from "../decimals.js";
import type { List } from "./list.js";
import { totalsFilter } from "./totals.js";

export interface TableOptions extends Dialect {
  /** A name, or a number from 1. */
  column?: string;
  /** Whether the first row with numbers is the header, as when the columns are named by years. */
  header?: "yes" | "no";
  /** What to do with a row that may or may not be a total. */
  totals?: "keep" | "skip";
}

interface Table {
  delimiter: string;
  titles: List["titles"];
  header?: Row;
  /** The first rows of data. */
  body: Row[];
}

/** A year, perhaps with its month. */
const YEAR = /^(19|20)\d\d(\.\d\d)?$/;
const MAX_LISTED = 20;
const listed = (items: readonly unknown[]): string =>
  items.slice(0, MAX_LISTED).join(", ") + (items.length > MAX_LISTED ? ", ..." : "");

function splitTable(head: string, delimiter: string, { column = "", header: isHeaded }: TableOptions): Table {
  const sample = splitRows(sampleOf(head), delimiter).rows;
  const hasName = (row?: Row): boolean =>
    /\D|\d{3}/.test(column) && row !== undefined && row.cells.some((cell) => sameName(cell, column));
  // A title may be the column's name too.
  let header = sample.find((row, i) => hasName(row) && !hasName(sample[i + 1])) ?? findHeader(sample, looksLikeAmount);
  const data = Math.max(
    0,
    sample.findIndex((row) => row.cells.some(countFilled(row) > 1 ? looksLikeAmount : isNumber)),
  );
  // Names just above the data are its header even if they are too few, so that a row such as "Jan,12,50" is refused.
  if (data > 0 && delimiter !== " " && countFilled(sample[data - 1]) > 1) header ??= sample[data - 1];
  if (isHeaded === "yes") header ??= sample.at(data);
  const firstLine = (header ?? sample.at(data))?.line ?? 0;
  const body = sample.filter((row) => row.line >= firstLine && row !== header);
  const titles = sample
    .filter((row) => row.line < firstLine)
    .map(({ cells, line }) => ({ text: cells.join(" "), line }));
  return { delimiter, titles, header, body };
}

/** A column that is asked for, quotes, a header, labels or a grid of cells make a table. */
export function findTable(head: string, list: List, options: TableOptions): Table | undefined {
  const { column, delimiter: given } = options;
  const hasQuotes = list.text.includes('"');
  if (given === "any" || (!column && !hasQuotes && (list.closingBracket || !head.trim().includes("\n")))) return;
  const found = findDelimiter(head) ?? (hasQuotes ? "," : findDelimiter(head, [" "])) ?? "\n";
  const table = splitTable(head, given ?? found, options);
  const { delimiter, header, body } = table;
  const isHeaded = header !== undefined && header.cells.length > 1;
  if (hasQuotes || (isHeaded && delimiter !== " ")) return table;

  // Commas and spaces also stand inside numbers, so a row such as "R$ 12,50" or "1 200" may be one cell.
  const rows = body.map((row) => row.cells.join(delimiter));
  const isOneCell = (row: string): boolean => isNumber(row) || (looksLikeAmount(row) && /\p{L}[^,]*\d,\d+$/u.test(row));
  const isOneColumn = !given && /[, ]/.test(delimiter) && rows.every(isOneCell);
  const isTitle = list.titles.some(({ text }) => sameName(text, column ?? ""));
  if (column && !given && (isTitle || (isOneColumn && column === "1"))) {
    if (list.titles.length > 0 || options.decimal) return splitTable(head, /[\t;]/.test(found) ? found : "\n", options);
    throw atLine(body[0].line, ambiguity(rows[0], [{ delimiter }, { delimiter: "\n" }]));
  }
  if (column || isOneColumn) return column ? table : undefined;

  const hasLabels = columnsWith(body, Boolean).length > columnsWith(body, looksLikeAmount).length;
  const width = (header ?? body.at(0))?.cells.length ?? 0;
  const isGrid = body.length > 1 && width > 1 && body.every((row) => row.cells.length === width);
  const isNumbered =
    body[1]?.cells.length > 1 &&
    (body.every(({ cells }, i) => +cells[0] === +body[0].cells[0] + i) ||
      body.every(({ cells }) => YEAR.test(cells[0]) && !YEAR.test(cells[1] ?? cells[0])));
  // A long list is often wrapped into rows of equal length, with spaces or with a comma at each line's end.
  if (delimiter !== " ") return hasLabels || isNumbered || (isGrid && !/, |,\n/.test(list.text)) ? table : undefined;
  // Between spaces, words that repeat or have a sign are pieces of amounts, as in "-Kz 300", and not labels.
  const labels = new Set(body.map(({ cells }) => cells[0]).filter((cell) => /^[\p{L}\d]/u.test(cell)));
  return (hasLabels ? isGrid && labels.size === body.length : isNumbered || (isGrid && isHeaded)) ? table : undefined;
}

function chooseColumn({ delimiter, header, body }: Table, wanted?: string): number {
  const all = columnsWith(header ? [header, ...body] : body, Boolean);
  const named = all.filter((i) => wanted !== undefined && sameName(header?.cells[i] ?? "", wanted));
  const numbered = all.filter((i) => `${i + 1}` === wanted);
  const meant = wanted === undefined ? columnsWith(body, looksLikeAmount) : named.length > 0 ? named : numbered;
  const [index] = meant;
  const found = body.map(({ cells }) => cells[index] ?? "").filter(Boolean);
  const isDates = found.every((cell) => YEAR.test(cell)) || found.some((cell) => /^0\d/.test(cell));
  // Dates or row numbers must not stand in for amounts that do not parse, and "300 DR" may be one cell.
  const mayBeKey =
    (isDates && all.length > 1) ||
    (index !== all.at(-1) && (delimiter === " " || found.every((cell) => /^\d+$/.test(cell))));
  if (meant.length === 1 && (wanted !== undefined || !mayBeKey)) return index;

  const describe = (i: number): string => `${i + 1} ${quote((header ?? body[0]).cells[i] ?? "")}`;
  const columns = listed((meant.length > 1 ? meant : all).map(describe));
  if (wanted !== undefined && meant.length > 1)
    throw new InputError(`several columns have that name: ${columns}; give --column a number`);
  if (wanted !== undefined)
    throw new InputError(`there is no column ${quote(wanted)}${columns && `; the columns are ${columns}`}`);
  const isPlain = body.every((row) => row.cells.every((cell) => !cell || PLAIN_NUMBER.test(cell)));
  const advice = `choose one with --column${isPlain ? ", or read all as one list (--delimiter any)" : ""}`;
  throw new InputError(`line ${(header ?? body[0]).line}: the numbers could be those of column ${columns}; ${advice}`);
}

/** `blocks` is the whole text, titles included. Returns warnings. */
export async function readColumn(
  blocks: AsyncIterable<string>,
  table: Table,
  options: TableOptions,
  numbers: DecimalCollector,
): Promise<string[]> {
  const { delimiter, header, body } = table;
  const index = chooseColumn(table, options.column?.trim());
  const top = header ?? body[0];
  const name = top.cells[index] ?? "";
  if (body.length === 0) throw new InputError(`line ${top.line}: no numbers follow the header`);
  const lacksLabel = top.cells[0] === "" && index > 0 && body[1]?.cells[0];
  if (!header && options.header === undefined && (lacksLabel || /^(19|20)\d\d$/.test(name)))
    throw new InputError(`line ${top.line}: ${quote(name)} could be a heading (--header yes) or data (--header no)`);

  const sample = body.map((row) => row.cells[index] ?? "").filter(Boolean);
  // Where commas split the cells, "1,200" in quotes and a column of plain decimals both have the decimal point.
  const isPlain = [/^-?\d+\.\d+$/, /^[^.]*$/].some((form) =>
    sample.every((cell) => form.test(cell) && parseNumber(cell, ".")),
  );
  const mark = options.decimal ?? (delimiter === "," && isPlain ? "." : undefined);
  const readCell = cellReader(mark ? [mark] : marksOf(sample));
  const isTotal = totalsFilter(index, options.totals);
  const leftOut = { "a total": [] as number[], empty: [] as number[] };
  const leaveOut = (lines: number[], line: number): unknown => lines.length > MAX_LISTED || lines.push(line);
  function readCells({ cells, line }: Row, isLast: boolean): unknown {
    // Between spaces an empty cell leaves no trace, so a short row's cells could belong to any column.
    const isShort =
      cells.length < top.cells.length && (delimiter === " " || (cells.length <= index && cells.some(isNumber)));
    if (isShort || cells.findLastIndex(Boolean) >= top.cells.length)
      throw new InputError(
        `the row has ${plural(cells.length, "cell")}, but the table has ${plural(top.cells.length, "column")}`,
      );
    if (!cells[index]) return leaveOut(leftOut.empty, line);
    const number = readCell(cells[index]);
    return isTotal(cells, number, isLast) ? leaveOut(leftOut["a total"], line) : numbers.add(number);
  }
  function readRow(row: Row | undefined, isLast = false): void {
    if (!row) return;
    try {
      readCells(row, isLast);
    } catch (error) {
      throw atLine(row.line, error);
    }
  }
  // A row with an amount waits for the next, since the last one may be a total.
  let waiting: Row | undefined;
  for await (const rows of rowsOf(blocks, delimiter)) {
    for (const row of rows.filter(({ line }) => line >= body[0].line)) {
      readRow(row.cells[index] ? waiting : row);
      if (row.cells[index]) waiting = row;
    }
  }
  readRow(waiting, true);
  const warnings: string[] = [];
  if (header && !sameName(name, options.column ?? "\n"))
    warnings.push(`line ${header.line} is taken as the header; reading column ${index + 1}, ${quote(name)}`);
  for (const [reason, lines] of Object.entries(leftOut))
    if (lines.length > 0) warnings.push(`line${lines.length > 1 ? "s" : ""} ${listed(lines)}: left out as ${reason}`);
  return warnings;
}

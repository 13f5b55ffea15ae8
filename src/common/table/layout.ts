/** Finds a table's delimiter, titles and header in its first rows. */
import { InputError, quote } from "../errors.js";
import { plural } from "../format.js";
import { looksNumeric, parseNumber } from "./cells.js";
import { compareReadings, type Dialect, type Reading } from "./dialect.js";
import { type Row, splitRows } from "./rows.js";

export interface Layout {
  delimiter: string;
  titles: Row[];
  header?: Row;
  /** The first rows of data. */
  body: Row[];
}

const SAMPLE_LINES = 200;

export function sameName(a: string, b: string): boolean {
  const plain = (name: string): string => name.normalize().trim().replace(/\s+/g, " ").toLowerCase();
  return plain(a) === plain(b);
}

const widthOf = (rows: readonly Row[]): number => Math.max(0, ...rows.map((row) => row.cells.length));
const filled = (row: Row): number => row.cells.filter(Boolean).length;

export function numericColumns(rows: readonly Row[]): number[] {
  return [...Array(widthOf(rows)).keys()].filter((i) => rows.some((row) => looksNumeric(row.cells[i])));
}

/** Titles are at the top, so the rows with digits further down show the shape of the data. */
function lowerHalf(rows: readonly Row[]): Row[] {
  const withDigits = rows.filter((row) => row.cells.some((cell) => /\d/.test(cell)));
  return withDigits.slice(withDigits.length >> 1);
}

/** The header is the row that names `column`, or else the fullest row of words above the numbers. */
function findHeader(rows: readonly Row[], column?: string): { header?: Row; firstData?: Row } {
  const numeric = numericColumns(lowerHalf(rows));
  const width = widthOf(lowerHalf(rows));
  const hasNumber = (row: Row): boolean => numeric.some((i) => looksNumeric(row.cells[i]));
  const hasWord = ({ cells }: Row): boolean =>
    numeric.some((i) => /\p{L}/u.test(cells[i] ?? "") && !looksNumeric(cells[i]));
  const isHeader = (row: Row): boolean => hasWord(row) && (width === 1 || filled(row) > 1 || row.cells[0] === "");

  if (column !== undefined && !(/^\d+$/.test(column) && Number(column) <= width)) {
    const named = rows.filter((row) => row.cells.some((cell) => sameName(cell, column)));
    // A title may be the column's name too.
    const firstData = rows.find((row) => row.line > named[0]?.line && hasNumber(row));
    if (named.length > 0) return { header: named.findLast((row) => row.line < (firstData?.line ?? Infinity)) };
  }
  // A title such as "Sales, 2024" has a number, but a header stands apart below it.
  const apart = rows.slice(0, 5).findIndex((row, i) => i > 0 && row.line > rows[i - 1].line + 1 && isHeader(row));
  const top = apart > 0 && width > 1 && !rows.slice(0, apart).some((row) => looksNumeric(row.cells[0])) ? apart : 0;
  const data = rows.findIndex((row, i) => i >= top && hasNumber(row));
  if (data < 0) return { firstData: rows[0] };
  const fit = (row: Row): number => (row.cells.length === width ? width : 0) + Math.min(width, filled(row));
  const candidates = rows.slice(top, data).filter(isHeader);
  const header = width === 1 ? candidates.at(-1) : candidates.toSorted((a, b) => fit(b) - fit(a))[0];
  const isPartlyWords = hasWord(rows[data]) && !looksNumeric(rows[data].cells[0]) && data + 1 < rows.length;
  return { header: header ?? (isPartlyWords ? rows[data] : undefined), firstData: rows[data] };
}

function layoutUnder(sample: string, delimiter: string, column?: string): Layout {
  const { rows } = splitRows(sample, delimiter);
  const { header, firstData } = findHeader(rows, column);
  const top = (header ?? firstData)?.line ?? 0;
  const body = rows.filter((row) => row.line >= top && row !== header);
  return { delimiter, titles: rows.filter((row) => row.line < top), header, body };
}

function makesSense({ delimiter, header, body }: Layout): boolean {
  if (delimiter === "\n")
    return (
      !/\S,\S/.test(header?.cells[0] ?? "") &&
      body.every((row) => !/\d/.test(row.cells[0]) || looksNumeric(row.cells[0]))
    );
  const rows = lowerHalf(body);
  if (delimiter === " " && rows.some((row) => /\d,$/.test(row.cells[0]))) return false;
  const divided = rows.filter((row) => row.cells.length > 1);
  return 2 * divided.length >= rows.length && numericColumns(divided).length > 0;
}

/** Under a title, a lone line such as "100,200,300", "10 200" or "(8)" is more likely a list than a column. */
export function isOneLineList(body: readonly Row[]): boolean {
  return body.length === 1 && /,.*,|^\(|^[^,]* \d[^,]*$/.test(body[0].cells[0]);
}

/** Rows of equal width speak for a delimiter, and a header of that width speaks more strongly. */
function evidence({ delimiter, header, body }: Layout): number {
  const isRegular = body.every((row) => row.cells.length === body[0].cells.length);
  const isHeaded = header?.cells.length === widthOf(body) && (delimiter !== "\n" || !isOneLineList(body));
  return isHeaded && (isRegular || delimiter === ",") ? 2 : Number(isRegular);
}

/** The layouts that fit the text best, the most conventional first. There is always one. Lines must end in LF. */
export function findLayouts(text: string, { decimal, delimiter }: Dialect, column?: string): Layout[] {
  const lines = text.split("\n");
  const firstDigit = lines.findIndex((line) => /\d/.test(line));
  const sample = lines.slice(0, Math.max(0, firstDigit) + SAMPLE_LINES).join("\n");
  if (delimiter !== undefined) return [layoutUnder(sample, delimiter, column)];
  const sensible = (delimiters: string[]): Layout[] =>
    delimiters
      .filter((each) => each === "\n" || sample.includes(each))
      .map((each) => layoutUnder(sample, each, column))
      .filter(makesSense);
  // Tabs and semicolons are never a part of a number, so nothing competes with them.
  const [certain] = sensible(["\t", ";"]);
  if (certain) return [certain];
  const layouts = sensible(decimal === "," && !sample.includes('"') ? [" ", "\n"] : [",", " ", "\n"]);
  const best = Math.max(...layouts.map(evidence));
  if (layouts.length > 0) return layouts.filter((layout) => evidence(layout) === best);
  return [sensible([","]).at(0) ?? layoutUnder(sample, "\n", column)];
}

/** The first layout is the one in use. Warns if the cells that matter are other numbers under another. */
export function compareLayouts(layouts: readonly Layout[], cellsOf: (layout: Layout) => string[]): string[] {
  const readings = layouts.flatMap((layout): Reading[] => {
    const cells = cellsOf(layout);
    const decimal = ([".", ","] as const).find((mark) => cells.every((cell) => parseNumber(cell, mark)));
    if (!decimal || cells.length === 0) return [];
    const dialect = decimal === "," ? { decimal } : { delimiter: layout.delimiter };
    return [{ dialect, values: cells.map((cell) => parseNumber(cell, decimal) ?? "") }];
  });
  return compareReadings(readings, true);
}

/** Between spaces an empty cell leaves no trace, so a short row's cells could belong to any column. */
export function checkWidth({ delimiter, header, body }: Layout, { cells }: Row): void {
  const width = (header ?? body[0]).cells.length;
  if (cells.slice(width).some(Boolean) || (delimiter === " " && cells.length < width)) {
    throw new InputError(`the row has ${plural(cells.length, "cell")}, but the table has ${plural(width, "column")}`);
  }
}

export function skippedTitle({ cells, line }: Row): string {
  return `line ${line}: ${quote(cells.filter(Boolean).join(" "))} is skipped as a heading`;
}

/** Finds a table's delimiter, titles and header in its first rows. */
import { looksNumeric } from "./cells.js";
import { type Csv, type Row, sampleRows } from "./rows.js";

export interface Table {
  kind: "table";
  delimiter: string;
  titles: Row[];
  header?: Row;
  /** The first rows of data. */
  body: Row[];
}

export function sameName(a: string, b: string): boolean {
  const plain = (name: string): string => name.normalize().trim().replace(/\s+/g, " ").toLowerCase();
  return plain(a) === plain(b);
}

export function columnsWhere(rows: readonly Row[], test: (cells: string[]) => boolean): number[] {
  const width = Math.max(0, ...rows.map((row) => row.cells.length));
  return [...Array(width).keys()].filter((i) => test(rows.map((row) => row.cells[i] ?? "")));
}

const filled = (row: Row): number => row.cells.filter(Boolean).length;
/** Titles are at the top, so the rows with digits further down show the shape of the data. */
function lowerHalf(rows: readonly Row[]): Row[] {
  const withDigits = rows.filter((row) => row.cells.some((cell) => /\d/.test(cell)));
  return withDigits.slice(withDigits.length >> 1);
}

function split(csv: Csv, sample: string): { delimiter: string; rows: Row[] } {
  for (const delimiter of ["\t", ";", ",", " "]) {
    if (!sample.includes(delimiter)) continue;
    const rows = sampleRows(csv, sample, delimiter);
    const lower = lowerHalf(rows);
    const divided = lower.filter((row) => row.cells.length > 1);
    if (2 * divided.length >= lower.length && divided.some((row) => row.cells.some(looksNumeric)))
      return { delimiter, rows };
  }
  return { delimiter: "\t", rows: sampleRows(csv, sample, "\t") };
}

/** The header's index among the rows, or −1, and that of the first row of data. */
function findHeader(rows: readonly Row[], column?: string): { header: number; data: number } {
  const numeric = columnsWhere(lowerHalf(rows), (cells) => cells.some(looksNumeric));
  const width = Math.max(0, ...lowerHalf(rows).map((row) => row.cells.length));
  const hasNumber = (row: Row): boolean => numeric.some((i) => looksNumeric(row.cells[i]));
  const hasWord = (row: Row): boolean =>
    numeric.some((i) => /\p{L}/u.test(row.cells[i] ?? "") && !looksNumeric(row.cells[i]));
  const isHeader = (row: Row): boolean => hasWord(row) && (width === 1 || filled(row) > 1 || row.cells[0] === "");

  if (column !== undefined && !(/^\d+$/.test(column) && Number(column) <= width)) {
    const named = (row: Row): boolean => row.cells.some((cell) => sameName(cell, column));
    let header = rows.findIndex(named);
    // A title may be the column's name.
    for (let i = header + 1; header >= 0 && i < rows.length && !hasNumber(rows[i]); i++) if (named(rows[i])) header = i;
    if (header >= 0) return { header, data: header + 1 };
  }
  // A title such as "Sales, 2024" has a number, but a header stands apart below it.
  const apart = rows.slice(0, 5).findIndex((row, i) => i > 0 && row.line > rows[i - 1].line + 1 && isHeader(row));
  const top = apart > 0 && width > 1 && !rows.slice(0, apart).some((row) => looksNumeric(row.cells[0])) ? apart : 0;
  const data = rows.findIndex((row, i) => i >= top && hasNumber(row));
  if (data < 0) return { header: -1, data: 0 };
  const candidates = rows.slice(top, data).filter(isHeader);
  const fitting = candidates.filter((row) => row.cells.length === width);
  const header =
    width === 1
      ? candidates.at(-1)
      : (fitting.length > 0 ? fitting : candidates).toSorted((a, b) => filled(b) - filled(a))[0];
  if (header) return { header: rows.indexOf(header), data: rows.indexOf(header) + 1 };
  const partlyNumbers = hasWord(rows[data]) && !looksNumeric(rows[data].cells[0]) && data + 1 < rows.length;
  return partlyNumbers ? { header: data, data: data + 1 } : { header: -1, data };
}

/** `column` is the one that the user asked for, whose name marks the header. */
export function asTable(csv: Csv, sample: string, column?: string): Table {
  const { delimiter, rows } = split(csv, sample);
  const { header, data } = findHeader(rows, column);
  const titles = rows.slice(0, header < 0 ? data : header);
  return { kind: "table", delimiter, titles, header: rows[header], body: rows.slice(data) };
}

/** Tells from the start of a text whether it is a list or a table, and where its numbers begin. */
import { quote } from "../../common/errors.js";
import { isNumber, withPlainMinus } from "../../maxsum/decimals.js";
import { opensList } from "../../maxsum/parse.js";
import { isNumberCell, looksNumeric } from "./cells.js";
import { type Row, sampleRows } from "./rows.js";

export interface List {
  kind: "list";
  /** Lines above the numbers. */
  skip: number;
  warnings: string[];
}

export interface Table {
  kind: "table";
  delimiter: string;
  titles: Row[];
  header?: Row;
  /** The first rows of data. */
  body: Row[];
}

const SAMPLE_ROWS = 200;
const SHORT_TEXT = 60_000;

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

function split(sample: string): { delimiter: string; rows: Row[] } {
  for (const delimiter of ["\t", ";", ",", " "]) {
    if (!sample.includes(delimiter)) continue;
    const rows = sampleRows(sample, delimiter);
    const lower = lowerHalf(rows);
    const divided = lower.filter((row) => row.cells.length > 1);
    if (2 * divided.length >= lower.length && divided.some((row) => row.cells.some(looksNumeric)))
      return { delimiter, rows };
  }
  return { delimiter: "\t", rows: sampleRows(sample, "\t") };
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

function asList(lines: readonly string[]): List {
  const words = (line: string): string[] => withPlainMinus(line).match(/[^\s,;]+/g) ?? [];
  const isHeading = (line: string): boolean => {
    const text = words(line).filter((word) => !isNumber(word.replace(/^[([{<]|[)\]}>]$/g, "")));
    return text.some((word) => /^[^\d\p{L}]*\p{L}/u.test(word)) && 2 * text.length >= words(line).length;
  };
  const skip = Math.max(
    0,
    lines.findIndex((line) => /\d/.test(line) && !isHeading(line)),
  );
  const above = lines.slice(0, skip);
  if (above.some(opensList) && !above.every((line) => !opensList(line) || /[)\]}>]/.test(line))) {
    return asListFrom(lines, above.findIndex(opensList));
  }
  return asListFrom(lines, skip);
}

function asListFrom(lines: readonly string[], skip: number): List {
  const warnings = lines.slice(0, skip).flatMap((line, i) => (/[^\s,;]/.test(line) ? [skippedTitle(line, i + 1)] : []));
  const body = lines.slice(skip).filter((line) => /\d/.test(line));
  const counts = body.map((line) => line.match(/[^\s,;]+/g)?.length ?? 0);
  const alike = counts.filter((count) => count === counts[0]).length;
  if (counts[0] > 1 && alike > 1 && 2 * alike > counts.length && !opensList(lines.slice(skip).join(""))) {
    warnings.push(`the rows of ${counts[0]} numbers are read as one list; if they are a table, choose with --column`);
  }
  // Contest and course files often give n first.
  const below = counts.slice(1).reduce((sum, count) => sum + count, 0);
  if (counts[1] > 1 && lines[skip].trim() === String(below)) {
    warnings.push(`line ${skip + 1}: ${below} is read as data, but counts the numbers below it; remove it if it is n`);
  }
  return { kind: "list", skip, warnings };
}

export function skippedTitle(text: string, line: number): string {
  return `line ${line}: ${quote(text.trim())} is skipped as a heading`;
}

/** `head` is whole lines that end in LF, or a part of a very long first line. */
export function detectLayout(head: string, column?: string): List | Table {
  const lines = head.split("\n");
  const sample = lines
    .slice(
      0,
      SAMPLE_ROWS +
        Math.max(
          0,
          lines.findIndex((line) => /\d/.test(line)),
        ),
    )
    .join("\n");
  const bracketed = lines.slice(0, SAMPLE_ROWS).some((line) => /^\s*[([{<]\s*($|\S?[\d.]+\s*(,|;|\s\S?\d))/.test(line));
  if (column === undefined && (bracketed || !/\S\s*\n\s*\S/.test(sample))) return asList(lines);

  const { delimiter, rows } = split(sample);
  const { header, data } = findHeader(rows, column);
  const body = rows.slice(data);
  const table: Table = {
    kind: "table",
    delimiter,
    titles: rows.slice(0, header < 0 ? data : header),
    header: rows[header],
    body,
  };
  if (body.length === 0) return column === undefined ? asList(lines) : table;

  const texts = body.map((row) => row.cells.join(delimiter));
  const oneNumberEach = delimiter === "," && texts.every(isNumberCell) && lines[body[0].line - 1].trim() === texts[0];
  const lone = rows[header < 0 ? data - 1 : header] as Row | undefined;
  // Under a header of one cell, a comma is a part of the number.
  if (
    lone?.cells.length === 1 &&
    texts.some((text) => text.includes(",")) &&
    texts.every((text) => !/,.*,/.test(text)) &&
    (oneNumberEach || delimiter === "\t") &&
    texts.every(isNumberCell) &&
    !sample.includes('"')
  ) {
    const whole = sampleRows(sample, "\t");
    const at = whole.findIndex((row) => row.line === lone.line);
    if (at >= 0)
      return {
        kind: "table",
        delimiter: "\t",
        titles: whole.slice(0, at),
        header: whole[at],
        body: whole.slice(at + 1),
      };
  }
  if (column !== undefined) return table;

  const numeric = columnsWhere(body, (cells) => cells.some(looksNumeric));
  const labels = columnsWhere(
    body,
    (cells) => !cells.some(looksNumeric) && 2 * cells.filter(Boolean).length > cells.length,
  );
  const width = body[0].cells.length;
  const bodyText = sample
    .split("\n")
    .slice(body[0].line - 1)
    .join("\n");
  const headed = width > 1 && table.header !== undefined && (delimiter !== " " || table.header.cells.length === width);
  const grid =
    body.length > 1 &&
    width > 1 &&
    delimiter !== " " &&
    !bodyText.includes(`${delimiter} `) &&
    !oneNumberEach &&
    body.every((row) => row.cells.length === width) &&
    body.some((row) => row.cells.at(-1) !== "");
  // A long column under a header goes to the list parser, which is much faster.
  const shortColumn =
    table.header !== undefined &&
    head.length < SHORT_TEXT &&
    body.every((row) => row.cells.length === 1 && isNumber(withPlainMinus(row.cells[0])));
  const isTable = headed || grid || (labels.length > 0 && body.length > 1) || bodyText.includes('"') || shortColumn;
  return isTable && numeric.length > 0 ? table : asList(lines);
}

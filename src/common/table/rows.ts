/** Splits text into rows of cells, and finds its delimiter and header. It knows nothing of what the cells hold. */
// eslint-disable-next-line no-restricted-syntax -- Only the readers load this file, and abax/maxsum does not load them.
import { CsvError, parse } from "csv-parse/sync";
import { InputError } from "../errors.js";

export interface Row {
  cells: string[];
  /** Where the row ends, counted from 1. */
  line: number;
}

/** How many lines show a table's shape. */
const SAMPLE_LINES = 200;
const MAX_ROW_LENGTH = 1_000_000;

/** Lines must end in LF. Empty rows are skipped. `rest` is the last row's text, if it ends inside a quote. */
export function splitRows(text: string, delimiter: string, firstLine = 1): { rows: Row[]; rest: string } {
  const options = { record_delimiter: "\n", relax_column_count: true, relax_quotes: true };
  const records = (to: number): string[][] => parse(text, { ...options, delimiter: delimiter.replace("\n", "\0"), to });
  let line = firstLine - 1;
  const toRow = (record: string[]): Row => {
    line += 1 + record.reduce((count, cell) => count + countLines(cell), 0);
    return { cells: (delimiter === " " ? record.filter(Boolean) : record).map((cell) => cell.trim()), line };
  };
  try {
    return { rows: records(-1).map(toRow).filter(countFilled), rest: "" };
  } catch (error) {
    if (!(error instanceof CsvError && error.code === "CSV_QUOTE_NOT_CLOSED")) throw error;
    const rows = (error.records ? records(Number(error.records)) : []).map(toRow).filter(countFilled);
    const lines = text.split("\n");
    return { rows, rest: lines.slice(line - firstLine + 1).join("\n") };
  }
}

/** All the rows of a whole text. */
export function allRows(text: string, delimiter: string, firstLine = 1): Row[] {
  const { rows, rest } = splitRows(text, delimiter, firstLine);
  if (rest) throw new InputError(`line ${firstLine + countLines(text) - countLines(rest)}: a quote is never closed`);
  return rows;
}

/** The rows of a text that comes in blocks. A row that a block leaves unfinished waits for the next. */
export async function* rowsOf(blocks: AsyncIterable<string>, delimiter: string): AsyncGenerator<Row[]> {
  let text = "";
  let line = 1;
  for await (const block of blocks) {
    text += block;
    const wholeLines = text.slice(0, text.lastIndexOf("\n") + 1);
    const { rows, rest } = splitRows(wholeLines, delimiter, line);
    yield rows;
    const read = wholeLines.length - rest.length;
    line += countLines(text.slice(0, read));
    text = text.slice(read);
    if (text.length > MAX_ROW_LENGTH) throw new InputError(`line ${line}: the row has over a million characters`);
  }
  yield allRows(text, delimiter, line);
}

export const sampleOf = (text: string): string => text.split("\n", SAMPLE_LINES).join("\n");

/** Of tab, semicolon, comma and "|", the first that splits the most rows in succession. It must split two, or the only one. */
export function findDelimiter(text: string, candidates: readonly string[] = ["\t", ";", ",", "|"]): string | undefined {
  const sample = sampleOf(text);
  const streaks = candidates.map((delimiter) => {
    const rows = sample.includes(delimiter) ? splitRows(sample, delimiter).rows : [];
    let streak = 0;
    const longest = Math.max(0, ...rows.map(({ cells }) => (streak = cells.length > 1 ? streak + 1 : 0)));
    return longest > 1 || rows.length === 1 ? longest : 0;
  });
  return candidates.find((_, i) => streaks[i] > 0 && streaks[i] === Math.max(...streaks));
}

/** The indexes of the columns in which some cell passes the test. */
export function columnsWith(rows: readonly Row[], test: (cell: string) => boolean): number[] {
  const width = rows.reduce((widest, row) => Math.max(widest, row.cells.length), 0);
  return [...Array(width).keys()].filter((i) => rows.some(({ cells }) => test(cells[i] ?? "")));
}

/**
 * The row that gives a name to each column of values, where `isValue` tells a value from a name. Only the first column
 * may go without. Rows above it are a title, so they must have fewer cells, or end in an empty line.
 */
export function findHeader(rows: readonly Row[], isValue: (cell: string) => boolean): Row | undefined {
  const withValues = rows.filter((row) => row.cells.some(isValue));
  const columns = columnsWith(withValues.slice(withValues.length >> 1), isValue);
  let header: Row | undefined;
  let [fullest, lastLine] = [0, 0];
  for (const row of rows) {
    const names = columns.map((i) => row.cells[i] ?? "");
    if (row === withValues.at(-1) || (header && names.some(isValue))) break;
    const namesAll = names.some(Boolean) && names.every((name, i) => (name ? !isValue(name) : columns[i] === 0));
    const isFirst = !header && row.line < withValues[0]?.line;
    if (namesAll && (isFirst || countFilled(row) > fullest || row.line > lastLine + 1)) header = row;
    [fullest, lastLine] = [Math.max(fullest, countFilled(row)), row.line];
  }
  return header;
}

/**
 * For a table whose titles are known: the delimiter that gives a header soonest, and the header's index among `rows`.
 * Where none does, it throws the last InputError of `split`, or else `noHeader`.
 */
export function findKnownHeader<R>(
  split: (delimiter: string) => R[],
  isHeader: (row: R) => boolean,
  noHeader: InputError,
): { delimiter: string; rows: R[]; at: number } {
  let problem = noHeader;
  let best: { delimiter: string; rows: R[]; at: number } | undefined;
  for (const delimiter of [",", ";", "\t", "|"]) {
    try {
      const rows = split(delimiter);
      const at = rows.findIndex(isHeader);
      if (at >= 0 && at < (best?.at ?? Infinity)) best = { delimiter, rows, at };
      if (at === 0) break;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problem = error;
    }
  }
  if (!best) throw problem;
  return best;
}

export const countFilled = (row: Row): number => row.cells.reduce((count, cell) => count + Number(cell !== ""), 0);

export function sameName(a: string, b: string): boolean {
  const plain = (name: string): string => name.normalize().trim().replace(/\s+/g, " ").toLowerCase();
  return plain(a) === plain(b);
}

export function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** Puts the line before the message of a user's mistake. */
export function atLine(line: number, error: unknown): unknown {
  return error instanceof InputError ? new InputError(`line ${line}: ${error.message}`, { code: error.code }) : error;
}

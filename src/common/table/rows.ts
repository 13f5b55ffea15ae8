/** Splits text into rows of cells. In a browser, package.json puts csv-parse's browser build in place of this one. */
// eslint-disable-next-line no-restricted-syntax -- Only the readers load this file, and abax/maxsum does not load them.
import { CsvError, parse } from "csv-parse/sync";
import { InputError } from "../errors.js";

export interface Row {
  cells: string[];
  /** Where the row ends, counted from 1. */
  line: number;
}

const MAX_ROW_LENGTH = 1_000_000;

/** Lines must end in LF. Empty rows are skipped. `rest` is the last row's text, if it ends inside a quote. */
export function splitRows(text: string, delimiter: string, firstLine = 1): { rows: Row[]; rest: string } {
  const rows: Row[] = [];
  let linesRead = 0;
  try {
    parse(text, {
      delimiter: delimiter === "\n" ? "\0" : delimiter,
      record_delimiter: "\n",
      relax_column_count: true,
      relax_quotes: true,
      on_record: (record: string[], { lines }) => {
        const cells = record.map((cell) => cell.trim());
        const line = firstLine + lines - 1;
        if (cells.some(Boolean)) rows.push({ cells: delimiter === " " ? cells.filter(Boolean) : cells, line });
        linesRead = lines;
        return null;
      },
    });
    return { rows, rest: "" };
  } catch (error) {
    if (!(error instanceof CsvError && error.code === "CSV_QUOTE_NOT_CLOSED")) throw error;
    return { rows, rest: text.split("\n").slice(linesRead).join("\n") };
  }
}

/** All the rows of a whole text. */
export function allRows(text: string, delimiter: string, firstLine = 1): Row[] {
  const { rows, rest } = splitRows(text, delimiter, firstLine);
  if (rest) throw new InputError(`line ${(rows.at(-1)?.line ?? firstLine - 1) + 1}: a quote is never closed`);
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

export function countLines(text: string): number {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count++;
  return count;
}

/** Puts the line before the message of a user's mistake. */
export function atLine(line: number, error: unknown): unknown {
  return error instanceof InputError ? new InputError(`line ${line}: ${error.message}`, { code: error.code }) : error;
}

/** Splits text into rows of cells. In a browser, package.json puts csv-parse's browser build in place of this one. */
import { CsvError, parse } from "csv-parse/sync";
import { InputError } from "../errors.js";

export interface Row {
  cells: string[];
  /** Where the row ends, counted from 1. */
  line: number;
}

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

/** Puts the line before the message of a user's mistake. */
export function atLine(line: number, error: unknown): unknown {
  return error instanceof InputError ? new InputError(`line ${line}: ${error.message}`, { code: error.code }) : error;
}

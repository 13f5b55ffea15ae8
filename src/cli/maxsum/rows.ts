/** Splits a table's text into rows of cells, each row with its line. */
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { CsvError, type Options, parse } from "csv-parse";
import { parse as parseWhole } from "csv-parse/sync";
import { InputError } from "../../common/errors.js";

export interface Row {
  cells: string[];
  /** Where the row ends, counted from 1. */
  line: number;
}

const MAX_ROW_CHARACTERS = 1_000_000;

/** The text's lines must end in LF. Rows with nothing in them are passed over. */
function options(delimiter: string, onRow: (row: Row) => void): Options {
  return {
    delimiter,
    record_delimiter: "\n",
    relax_column_count: true,
    relax_quotes: true,
    max_record_size: MAX_ROW_CHARACTERS,
    on_record: (record, { lines }) => {
      const cells = record.map((cell) => cell.trim());
      if (cells.some(Boolean)) onRow({ cells: delimiter === " " ? cells.filter(Boolean) : cells, line: lines });
      return null;
    },
  };
}

/** The rows up to the first fault, which a sample may well end in. */
export function sampleRows(text: string, delimiter: string): Row[] {
  const rows: Row[] = [];
  try {
    parseWhole(
      text,
      options(delimiter, (row) => rows.push(row)),
    );
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
  }
  return rows;
}

export async function forEachRow(
  parts: AsyncIterable<string>,
  delimiter: string,
  onRow: (row: Row) => void,
): Promise<void> {
  let lastLine = 0;
  const parser = parse(
    options(delimiter, (row) => {
      lastLine = row.line;
      onRow(row);
    }),
  );
  try {
    await pipeline(Readable.from(parts, { highWaterMark: 1 }), parser.resume());
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    const cause = error.code === "CSV_QUOTE_NOT_CLOSED" ? "a quote is never closed" : error.message;
    throw new InputError(`line ${lastLine + 1}: ${cause}`);
  }
}

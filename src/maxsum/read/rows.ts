/** Splits a table's text into rows of cells, each row with its line. */
import { InputError } from "../../common/errors.js";

export interface Row {
  cells: string[];
  /** Where the row ends, counted from 1. */
  line: number;
}

export interface CsvOptions {
  delimiter: string;
  record_delimiter: string;
  relax_column_count: boolean;
  relax_quotes: boolean;
  max_record_size: number;
  on_record: (record: string[], context: { lines: number }) => null;
}

/** The csv-parse package, which the caller brings: it has one build for Node and another for browsers. */
export interface Csv {
  CsvError: new (...args: never[]) => Error & { code: string };
  parseWhole: (text: string, options: CsvOptions) => unknown;
  parseParts: (parts: AsyncIterable<string>, options: CsvOptions) => Promise<void>;
}

const MAX_ROW_CHARACTERS = 1_000_000;

/** The text's lines must end in LF. Rows with nothing in them are passed over. */
function options(delimiter: string, onRow: (row: Row) => void): CsvOptions {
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
export function sampleRows(csv: Csv, text: string, delimiter: string): Row[] {
  const rows: Row[] = [];
  try {
    csv.parseWhole(
      text,
      options(delimiter, (row) => rows.push(row)),
    );
  } catch (error) {
    if (!(error instanceof csv.CsvError)) throw error;
  }
  return rows;
}

export async function forEachRow(
  csv: Csv,
  parts: AsyncIterable<string>,
  delimiter: string,
  onRow: (row: Row) => void,
): Promise<void> {
  let lastLine = 0;
  try {
    await csv.parseParts(
      parts,
      options(delimiter, (row) => {
        lastLine = row.line;
        onRow(row);
      }),
    );
  } catch (error) {
    if (!(error instanceof csv.CsvError)) throw error;
    const cause = error.code === "CSV_QUOTE_NOT_CLOSED" ? "a quote is never closed" : error.message;
    throw new InputError(`line ${lastLine + 1}: ${cause}`);
  }
}

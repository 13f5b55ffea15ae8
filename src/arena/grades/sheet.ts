/** A CSV file whose cells can be replaced while every other byte stays as it is. */
import { CsvError, parse } from "csv-parse/sync";
import { InputError } from "../../common/errors.js";
import { formatCount } from "../../common/format.js";

/** Far more than a class has. Without these, a file of the largest size could take minutes to read. */
const MAX_ROWS = 100_000;
const MAX_COLUMNS = 16_384;

export interface Row {
  /** Without their quotes. `cellText` also takes off the spaces. */
  cells: string[];
  line: number;
  /** The offset in the body. */
  start: number;
  /** The offset after the line's end. */
  end: number;
}

export interface CellChange {
  row: Row;
  column: number;
  text: string;
}

const BYTE_ORDER_MARKS = [
  { bytes: Buffer.from([0xef, 0xbb, 0xbf]), encoding: "utf-8" },
  { bytes: Buffer.from([0xff, 0xfe]), encoding: "utf-16le" },
  { bytes: Buffer.from([0xfe, 0xff]), encoding: "utf-16be" },
];
const NO_MARK = { bytes: Buffer.alloc(0), encoding: "utf-8" };

export class Sheet {
  readonly rows: Row[] = [];
  readonly #mark: typeof NO_MARK;
  /** The file after its mark. UTF-16 becomes UTF-8, and any other bytes stay, so that Excel's own encodings survive. */
  readonly #body: Buffer;

  /** With `firstRows`, the rest is not read. */
  constructor(
    file: Uint8Array,
    readonly separator: string,
    firstRows?: number,
  ) {
    this.#mark = BYTE_ORDER_MARKS.find(({ bytes }) => bytes.equals(file.subarray(0, bytes.length))) ?? NO_MARK;
    const { bytes, encoding } = this.#mark;
    const rest = Buffer.from(file.subarray(bytes.length));
    const decoder = new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
    this.#body = encoding === "utf-8" ? rest : Buffer.from(decoder.decode(rest));

    try {
      this.#readRows(firstRows);
    } catch (error) {
      throw error instanceof CsvError ? new InputError("a quotation mark is never closed") : error;
    }
  }

  #readRows(firstRows: number | undefined): void {
    // csv-parse can also say where each cell ends, but that takes most of the time for a wide file.
    parse(this.#body, {
      delimiter: this.separator,
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      to: firstRows,
      on_record: (cells, { bytes: end, lines }) => {
        if (this.rows.length === MAX_ROWS || cells.length > MAX_COLUMNS) {
          throw new InputError(
            `it is over the limit of ${formatCount(MAX_ROWS)} rows or ${formatCount(MAX_COLUMNS)} columns`,
          );
        }
        this.rows.push({ cells, line: lines, start: this.rows.at(-1)?.end ?? 0, end });
        return null;
      },
    });
  }

  /** The file with these changes, of which a cell may have one. */
  withChanges(changes: readonly CellChange[]): Uint8Array {
    const parts: Buffer[] = [];
    let copied = 0;
    const widths = new Map<Row, number>();
    for (const { row, column, text } of changes.toSorted((a, b) => a.row.start - b.row.start || a.column - b.column)) {
      // A row may end before the column, where its last cells are empty.
      const lacking = Math.max(0, column + 1 - (widths.get(row) ?? row.cells.length));
      if (lacking > 0) widths.set(row, column + 1);
      const { start, end } = this.#locate(row, Math.min(column, row.cells.length - 1));
      const quoted = this.#body.toString("latin1", start, end).startsWith('"');
      const needsQuotes = text.includes(this.separator) || /["\r\n]/.test(text);
      const cell = quoted || needsQuotes ? `"${text.replaceAll('"', '""')}"` : text;
      parts.push(this.#body.subarray(copied, lacking > 0 ? end : start));
      parts.push(Buffer.from(this.separator.repeat(lacking) + cell));
      copied = end;
    }
    const body = Buffer.concat([...parts, this.#body.subarray(copied)]);
    const { bytes, encoding } = this.#mark;
    if (encoding === "utf-8") return Buffer.concat([bytes, body]);
    const littleEndian = Buffer.from(body.toString(), "utf16le");
    return Buffer.concat([bytes, encoding === "utf-16le" ? littleEndian : littleEndian.swap16()]);
  }

  /** A cell's offsets in the body, quotes included. Each separator in the line is in a cell's text, or ends a cell. */
  #locate({ cells, start, end }: Row, column: number): { start: number; end: number } {
    const { separator } = this;
    const line = this.#body.toString("latin1", start, end).replace(/\r?\n$|\r$/, "");
    const pieces = line.split(separator);
    const endOf = (count: number): number =>
      start + pieces.slice(0, cells.slice(0, count).join(separator).split(separator).length).join(separator).length;
    return { start: column === 0 ? start : endOf(column) + separator.length, end: endOf(column + 1) };
  }
}

/** With single spaces, and none around it. */
export function cellText({ cells }: Row, column: number | undefined): string {
  const text = column === undefined ? undefined : cells[column];
  return text ? text.replace(/\s+/g, " ").trim() : "";
}

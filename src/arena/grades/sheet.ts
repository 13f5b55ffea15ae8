/** A CSV file whose cells can be replaced while every other byte stays as it is. */
import { parse } from "csv-parse/sync";

export interface Cell {
  /** Without its quotes and the spaces around it. */
  text: string;
  quoted: boolean;
  /** Offsets in the body, quotes included. */
  start: number;
  end: number;
}

export interface Row {
  cells: Cell[];
  line: number;
}

export interface CellChange {
  row: Row;
  column: number;
  /** It may hold the separator, but no quotation mark or line break. */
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

  /** Throws a CsvError where a quotation mark is never closed. */
  constructor(
    file: Uint8Array,
    readonly separator: string,
  ) {
    this.#mark = BYTE_ORDER_MARKS.find(({ bytes }) => bytes.equals(file.subarray(0, bytes.length))) ?? NO_MARK;
    const { bytes, encoding } = this.#mark;
    const rest = Buffer.from(file.subarray(bytes.length));
    const decoder = new TextDecoder(encoding, { fatal: true, ignoreBOM: true });
    this.#body = encoding === "utf-8" ? rest : Buffer.from(decoder.decode(rest));

    let cells: Cell[] = [];
    let start = 0;
    // csv-parse gives `cast` the offset at which a cell ends, and `on_record` the one after the line's end.
    parse(this.#body, {
      delimiter: separator,
      record_delimiter: ["\r\n", "\n", "\r"],
      relax_column_count: true,
      relax_quotes: true,
      cast: (text, { bytes: end, quoting }) => {
        cells.push({ text: text.replace(/\s+/g, " ").trim(), quoted: quoting, start, end });
        start = end + separator.length;
        return text;
      },
      on_record: (_record, { bytes: end, lines }) => {
        this.rows.push({ cells, line: lines });
        cells = [];
        start = end;
        return null;
      },
    });
  }

  /** The file with these changes, of which a row may have one. */
  withChanges(changes: readonly CellChange[]): Uint8Array {
    const parts: Buffer[] = [];
    let copied = 0;
    for (const { row, column, text } of changes.toSorted((a, b) => a.row.cells[0].start - b.row.cells[0].start)) {
      // A row may end before the column, where its last cells are empty.
      const lacking = Math.max(0, column + 1 - row.cells.length);
      const { start, end, quoted } = row.cells[column - lacking];
      const cell = quoted || text.includes(this.separator) ? `"${text}"` : text;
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
}

export function cellText({ cells }: Row, column: number | undefined): string {
  return column === undefined ? "" : (cells[column]?.text ?? "");
}

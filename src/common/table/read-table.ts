/** Reads a whole table in which every cell below the header is a number or blank. */
import { InputError } from "../errors.js";
import { CellReader } from "./cells.js";
import { checkDialect, type Dialect } from "./dialect.js";
import { checkWidth, compareLayouts, findLayouts, type Layout, skippedTitle } from "./layout.js";
import { allRows, atLine } from "./rows.js";

export interface NumberTable {
  header: string[] | undefined;
  /** All of one width. A blank cell is undefined. */
  rows: (number | undefined)[][];
  warnings: string[];
}

const cellsOf = ({ body }: Layout): string[] => body.flatMap((row) => row.cells).filter(Boolean);

export function readNumberTable(text: string, options: Dialect = {}): NumberTable {
  checkDialect(options);
  const plainText = text.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const layouts = findLayouts(plainText, options);
  const [layout] = layouts;
  const { delimiter, titles, header, body } = layout;
  if (body.length === 0) throw new InputError("the table has no rows of numbers");
  const doubts = compareLayouts(layouts, cellsOf);
  const data = allRows(plainText, delimiter).filter((row) => row.line >= body[0].line);
  const reader = new CellReader(cellsOf({ ...layout, body: data }), { ...options, delimiter });
  const rows = data.map((row) => {
    try {
      checkWidth(layout, row);
      return (header ?? body[0]).cells.map((_, i) => (row.cells[i] ? Number(reader.read(row.cells[i])) : undefined));
    } catch (error) {
      throw atLine(row.line, error);
    }
  });
  return { header: header?.cells, rows, warnings: [...titles.map(skippedTitle), ...doubts, ...reader.warnings] };
}

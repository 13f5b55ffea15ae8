/** Tells from the start of a text whether it is a list or a table. */
import { isNumber, withPlainMinus } from "../decimals.js";
import { isNumberCell, looksNumeric } from "./cells.js";
import { asList, type List } from "./list-shape.js";
import { type Csv, sampleRows } from "./rows.js";
import { asTable, columnsWhere, type Table } from "./table-shape.js";

const SAMPLE_ROWS = 200;
const SHORT_TEXT = 60_000;

/** `head` is whole lines that end in LF, or a part of a very long first line. */
export function detectLayout(csv: Csv, head: string, column?: string): List | Table {
  const lines = head.split("\n");
  const firstWithDigit = lines.findIndex((line) => /\d/.test(line));
  const sample = lines.slice(0, SAMPLE_ROWS + Math.max(0, firstWithDigit)).join("\n");
  const bracketed = lines.slice(0, SAMPLE_ROWS).some((line) => /^\s*[([{<]\s*($|\S?[\d.]+\s*(,|;|\s\S?\d))/.test(line));
  if (column === undefined && (bracketed || !/\S\s*\n\s*\S/.test(sample))) return asList(lines);

  const table = asTable(csv, sample, column);
  if (table.body.length === 0) return column === undefined ? asList(lines) : table;
  const undivided = asOneColumn(csv, table, sample);
  if (undivided) return undivided;
  return column !== undefined || readsAsTable(table, sample, head.length < SHORT_TEXT) ? table : asList(lines);
}

const linesOfBody = ({ body }: Table, sample: string): string[] => sample.split("\n").slice(body[0].line - 1);
const textsOfBody = ({ body, delimiter }: Table): string[] => body.map((row) => row.cells.join(delimiter));

/** Whether the commas that divide the rows may all be decimal or thousands marks. */
function hasOneNumberEach(table: Table, sample: string): boolean {
  const texts = textsOfBody(table);
  return table.delimiter === "," && texts.every(isNumberCell) && linesOfBody(table, sample)[0].trim() === texts[0];
}

/** Under a header of one cell, a comma is a part of the number. */
function asOneColumn(csv: Csv, table: Table, sample: string): Table | undefined {
  const texts = textsOfBody(table);
  const above = table.header ?? table.titles.at(-1);
  const isOneColumn =
    above?.cells.length === 1 &&
    texts.some((text) => text.includes(",")) &&
    texts.every((text) => !/,.*,/.test(text)) &&
    (hasOneNumberEach(table, sample) || table.delimiter === "\t") &&
    texts.every(isNumberCell) &&
    !sample.includes('"');
  if (!isOneColumn) return undefined;
  const whole = sampleRows(csv, sample, "\t");
  const at = whole.findIndex((row) => row.line === above.line);
  if (at < 0) return undefined;
  return { kind: "table", delimiter: "\t", titles: whole.slice(0, at), header: whole[at], body: whole.slice(at + 1) };
}

function readsAsTable(table: Table, sample: string, isShort: boolean): boolean {
  const { delimiter, body } = table;
  const numeric = columnsWhere(body, (cells) => cells.some(looksNumeric));
  const labels = columnsWhere(
    body,
    (cells) => !cells.some(looksNumeric) && 2 * cells.filter(Boolean).length > cells.length,
  );
  const width = body[0].cells.length;
  const bodyText = linesOfBody(table, sample).join("\n");
  const headed = width > 1 && table.header !== undefined && (delimiter !== " " || table.header.cells.length === width);
  const grid =
    body.length > 1 &&
    width > 1 &&
    delimiter !== " " &&
    !bodyText.includes(`${delimiter} `) &&
    !hasOneNumberEach(table, sample) &&
    body.every((row) => row.cells.length === width) &&
    body.some((row) => row.cells.at(-1) !== "");
  // A long column under a header goes to the list parser, which is much faster.
  const shortColumn =
    table.header !== undefined &&
    isShort &&
    body.every((row) => row.cells.length === 1 && isNumber(withPlainMinus(row.cells[0])));
  const isTable = headed || grid || (labels.length > 0 && body.length > 1) || bodyText.includes('"') || shortColumn;
  return isTable && numeric.length > 0;
}

/** Reads one column of a table, a block at a time, and says what it leaves out. */
import { InputError, quote } from "../../common/errors.js";
import { plural } from "../../common/format.js";
import { CellReader, looksNumeric } from "../../common/table/cells.js";
import type { Dialect } from "../../common/table/dialect.js";
import {
  checkWidth,
  compareLayouts,
  type Layout,
  numericColumns,
  sameName,
  skippedTitle,
} from "../../common/table/layout.js";
import { atLine, type Row, rowsOf } from "../../common/table/rows.js";
import type { DecimalCollector } from "../decimals.js";

const SUMMARY = /^((grand |sub-?)?totals?|sum|average|mean|summe|gesamt(summe)?|somme|totale|totaal|suma)( ?[:(].*)?$/i;
const MAX_LISTED = 20;

/** The columns that `wanted` may mean. Without it, those that hold numbers. */
function columnsMeant({ header, body }: Layout, wanted?: string): number[] {
  if (wanted === undefined) return numericColumns(body);
  const named = (header?.cells ?? []).flatMap((name, i) => (sameName(name, wanted) ? [i] : []));
  const index = /^\d+$/.test(wanted) ? Number(wanted) - 1 : -1;
  return named.length === 0 && [header, ...body].some((row) => row?.cells[index] !== undefined) ? [index] : named;
}

function noSingleColumn(layout: Layout, wanted?: string): InputError {
  const { header, body } = layout;
  const meant = columnsMeant(layout, wanted);
  const listed = meant.length > 0 ? meant : [...((header ?? body.at(0))?.cells.keys() ?? [])];
  const name = (i: number): string =>
    header?.cells[i] ? quote(header.cells[i]) : `(starting ${quote(body[0]?.cells[i] ?? "")})`;
  const list =
    listed
      .slice(0, MAX_LISTED)
      .map((i) => `${i + 1} ${name(i)}`)
      .join(", ") + (listed.length > MAX_LISTED ? ", ..." : "");
  if (wanted === undefined) {
    const orList = header ? "" : ", or put [ ] around the numbers to read them as one list";
    return new InputError(`several columns hold numbers: ${list}; choose one with --column${orList}`);
  }
  if (meant.length > 1) return new InputError(`several columns have that name: ${list}; give --column a number`);
  return new InputError(`there is no column ${quote(wanted)}${list && `; the columns are ${list}`}`);
}

function layoutWarnings({ titles, header, body, delimiter }: Layout, index: number, wanted?: string): string[] {
  const warnings = titles.map(skippedTitle);
  const name = header?.cells[index] ?? "";
  if (header && !(wanted !== undefined && sameName(name, wanted))) {
    warnings.push(`line ${header.line} is taken as the header; reading column ${index + 1}, ${quote(name)}`);
  }
  if (!header && body[0].cells.some((cell) => cell !== "" && !looksNumeric(cell))) {
    warnings.push(`line ${body[0].line} is read as data, not as a header; reading column ${index + 1}`);
  }
  const joined = delimiter === "\n" && body.find((row) => /\d[, ]\d/.test(row.cells[0]));
  if (joined) warnings.push(`line ${joined.line}: ${quote(joined.cells[0])} is read as one number`);
  return warnings;
}

/** `blocks` is the whole text, titles included. Returns warnings. */
export async function readColumn(
  blocks: AsyncIterable<string>,
  layouts: Layout[],
  { column: wanted, decimal }: Dialect & { column?: string },
  numbers: DecimalCollector,
): Promise<string[]> {
  const layout = layouts.find((each) => columnsMeant(each, wanted).length > 0) ?? layouts[0];
  const [index, ...others] = columnsMeant(layout, wanted);
  if (index === undefined || others.length > 0) throw noSingleColumn(layout, wanted);
  const cellsOf = (each: Layout): string[] => {
    const [meant] = columnsMeant(each, wanted);
    return each.body.map((row) => row.cells[meant]).filter(Boolean);
  };
  const warnings = [
    ...layoutWarnings(layout, index, wanted),
    ...compareLayouts(layouts.slice(layouts.indexOf(layout)), cellsOf),
  ];

  const firstLine = layout.header ? layout.header.line + 1 : layout.body[0].line;
  const reader = new CellReader(cellsOf(layout), { decimal, delimiter: layout.delimiter });
  const leftOut = new Map<string, { lines: number[]; count: number }>();
  const last = { line: 0, value: 0, sumAbove: 0, count: 0 };

  function leaveOut(line: number, reason: string): void {
    const rows = leftOut.get(reason) ?? { lines: [], count: 0 };
    if (rows.count++ < MAX_LISTED) rows.lines.push(line);
    leftOut.set(reason, rows);
  }

  function readRow(row: Row): void {
    const { cells, line } = row;
    if (cells.some((cell, i) => i !== index && SUMMARY.test(cell)))
      return leaveOut(line, "left out as a total or an average");
    checkWidth(layout, row);
    if (!cells[index]) return leaveOut(line, `left out, with nothing in column ${index + 1}`);
    const number = reader.read(cells[index]);
    numbers.add(number);
    Object.assign(last, { line, value: Number(number), sumAbove: last.sumAbove + last.value, count: last.count + 1 });
  }

  for await (const rows of rowsOf(blocks, layout.delimiter)) {
    for (const row of rows) {
      try {
        if (row.line >= firstLine) readRow(row);
      } catch (error) {
        throw atLine(row.line, error);
      }
    }
  }
  for (const [reason, { lines, count }] of leftOut) {
    const more = count > MAX_LISTED ? ` and ${plural(count - MAX_LISTED, "other")}` : "";
    warnings.push(`line${count > 1 ? "s" : ""} ${lines.join(", ")}${more}: ${reason}`);
  }
  if (last.count > 3 && Math.abs(last.sumAbove - last.value) < 1e-12 * Math.abs(last.value)) {
    warnings.push(
      `line ${last.line}: ${last.value} is read as data, but is the sum of the numbers above it; remove it if it is a total`,
    );
  }
  return [...warnings, ...reader.warnings];
}

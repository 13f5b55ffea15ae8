/** Fits measurements that were made elsewhere and saved as a table. */
import { stringify } from "csv-stringify/sync";
import { InputError, quote } from "../common/errors.js";
import { displayName, readText } from "../common/node/read-text.js";
import type { Dialect } from "../common/table/dialect.js";
import { findLayouts } from "../common/table/layout.js";
import { type NumberTable, readNumberTable } from "../common/table/read-table.js";
import { type Row, splitRows } from "../common/table/rows.js";
import { MAX_SIZES } from "./defaults.js";
import { chooseCandidates, type GrowthOptions } from "./options.js";
import { fitMeasurements, type Growth, type Measurement, predict } from "./results.js";
import { secondsPer } from "./time-units.js";
import { median } from "./timing/median.js";

const MAX_CHARACTERS = 1_000_000;
const MAX_TABLE_SIZES = 5 * MAX_SIZES;
const MIN_SIZES = 3;
const SIZE_HEADING = /^((input|array|list|problem)[\s_]*)?(n|size|length)(\s*\(.*\))?$/i;
const COUNT_HEADING = /(^|[\s_(])(operations|ops|counts?|comparisons|swaps|steps|additions)\)?$/i;
const ROW_NUMBER_HEADING = /^(#|index|run|trial|repeat|seed)$/i;

interface NamedTable extends NumberTable {
  /** A column of candidates' names, as growth.csv has. Its cells in `rows` are indexes into `names`. */
  nameColumn?: number;
  names: string[];
}

export function isTableFile(file: string): boolean {
  return file === "-" || /\.(csv|tsv|txt|dat)$/i.test(file);
}

/** Names start with a letter and repeat, unlike measurements such as "12 ms" and notes on single rows. */
function holdsNames(rows: readonly Row[], column: number): boolean {
  const cells = rows.map((row) => row.cells[column] ?? "");
  return cells.every((cell) => /^\p{L}/u.test(cell)) && new Set(cells).size < cells.length;
}

function readNamedTable(text: string, dialect: Dialect): NamedTable {
  const plainText = text.replace(/\r\n?/g, "\n");
  const [{ delimiter, header, body }] = findLayouts(plainText, dialect);
  const nameColumn = header?.cells.findIndex((heading, i) => heading === "name" || holdsNames(body, i)) ?? -1;
  const { rows, rest } = splitRows(plainText, delimiter);
  if (!header || nameColumn < 0 || rest) return { ...readNumberTable(text, dialect), names: [] };

  // Each name gives way to a number, and each row keeps its line, for the reader's messages.
  const names: string[] = [];
  const lines = plainText.split("\n").map(() => "");
  for (const { cells, line } of rows) {
    if (line > header.line) {
      if (!cells[nameColumn]) throw new InputError(`line ${line}: the row has no name`);
      // growth.csv puts an apostrophe before a name that a spreadsheet would take for a formula.
      names.push(cells[nameColumn].replace(/^'(?=[=+@-])/, ""));
      cells[nameColumn] = String(names.length - 1);
    }
    lines[line - 1] = stringify([cells], { delimiter, eof: false });
  }
  return { ...readNumberTable(lines.join("\n"), { ...dialect, delimiter }), nameColumn, names };
}

function findColumns({ header = [], rows, nameColumn }: NamedTable): { sizeColumn: number; valueColumns: number[] } {
  const filled = [...rows[0].keys()].filter((i) => i !== nameColumn && rows.some((row) => row[i] !== undefined));
  const headed = filled.find((i) => SIZE_HEADING.test(header[i] ?? ""));
  if (headed === undefined && nameColumn !== undefined) {
    throw new InputError('beside a column of names, the column of sizes must have the heading "n" or "size"');
  }
  // A data frame is saved with its row numbers first, under no heading.
  const columns = filled.filter((i) => !ROW_NUMBER_HEADING.test(header[i] ?? "") && !(i < (headed ?? 0) && !header[i]));
  const sizeColumn = headed ?? columns[0];
  const valueColumns = columns.filter((i) => i !== sizeColumn);
  if (valueColumns.length === 0) throw new InputError("give a column of sizes and a column of measurements");
  return { sizeColumn, valueColumns };
}

function unitOf(headings: string[], counts = false): Growth["unit"] {
  if (counts || headings.every((heading) => COUNT_HEADING.test(heading))) return "operations";
  return headings.every((heading) => secondsPer(heading) !== undefined) ? "seconds" : "unknown";
}

function measurementsIn(table: NamedTable, counts?: boolean): { unit: Growth["unit"]; measurements: Measurement[] } {
  const { header, rows, nameColumn, names } = table;
  const { sizeColumn, valueColumns } = findColumns(table);
  const headings = valueColumns.map((i) => header?.[i] || `column ${i + 1}`);
  const repeated = headings.find((heading, i) => headings.indexOf(heading) < i);
  if (repeated) throw new InputError(`two columns have the heading ${quote(repeated)}`);
  const unit = unitOf(headings, counts);
  const samplesByName = new Map<string, Map<number, number[]>>();
  for (const [i, heading] of headings.entries()) {
    const scale = unit === "seconds" ? (secondsPer(heading) ?? 1) : 1;
    for (const row of rows) {
      const n = row[sizeColumn];
      const value = row[valueColumns[i]];
      if (value === undefined) continue;
      if (n === undefined) throw new InputError(`the value ${value} of ${quote(heading)} has no size beside it`);
      if (!Number.isInteger(n) || n < 1) throw new InputError(`the size ${n} is not a whole number of 1 or more`);
      if (value < 0) throw new InputError(`${quote(heading)} is negative at n = ${n}`);
      const rowName = nameColumn === undefined ? undefined : names[row[nameColumn] ?? 0];
      const name = [rowName, rowName && headings.length === 1 ? undefined : heading].filter(Boolean).join(" ");
      const samplesBySize = samplesByName.get(name) ?? new Map<number, number[]>();
      const samples = samplesBySize.get(n) ?? [];
      samples.push(value * scale);
      samplesByName.set(name, samplesBySize.set(n, samples));
      if (samplesBySize.size > MAX_TABLE_SIZES) throw new InputError(`the limit is ${MAX_TABLE_SIZES} sizes`);
    }
  }
  const measurements = [...samplesByName].flatMap(([name, samplesBySize]) =>
    [...samplesBySize].sort(([a], [b]) => a - b).map(([n, samples]) => ({ name, n, value: median(samples), samples })),
  );
  return { unit, measurements };
}

export async function fitTable(file: string, options: GrowthOptions): Promise<Growth> {
  const { decimal, delimiter, sizes, only } = options;
  const table = readNamedTable(await readText(file, MAX_CHARACTERS), { decimal, delimiter });
  const { unit, measurements: all } = measurementsIn(table, options.counts);
  const names = chooseCandidates(displayName(file), [...new Set(all.map(({ name }) => name))], only);
  const measurements = all.filter(({ name, n }) => names.includes(name) && (sizes?.includes(n) ?? true));
  if (measurements.length === 0) throw new InputError(`${displayName(file)} has none of the sizes given`);
  // Counts that differ between repeats, or are averages, come from random inputs and are not exact.
  const isExact = measurements.every(({ samples }) => samples.every((x) => Number.isInteger(x) && x === samples[0]));
  const fits = fitMeasurements(measurements, unit === "operations" && isExact);
  const tooShort = names.filter((name) => measurements.filter((each) => each.name === name).length < MIN_SIZES);
  const hasZeros = unit !== "operations" && measurements.some(({ samples }) => samples.includes(0));
  return {
    unit,
    source: "table",
    fits,
    measurements,
    predictions: predict(fits, options.predict),
    failures: [],
    disagreements: [],
    warnings: [
      ...table.warnings,
      ...tooShort.map((name) => `${quote(name)} has under ${MIN_SIZES} sizes, too few for a law`),
      ...(hasZeros ? ["values of 0 were left out of the fit; use a finer clock"] : []),
    ],
  };
}

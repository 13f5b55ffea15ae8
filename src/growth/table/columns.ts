/** Turns a table's rows into columns, and finds which hold the sizes, the names and the measurements. */
import { InputError, quote } from "../../common/errors.js";
import { plural } from "../../common/format.js";
import { countFilled, findHeader, type Row, sameName } from "../../common/table/rows.js";
import { secondsPer } from "../time-units.js";
import { type Cell, isMissing, isNumber, parseSize } from "./values.js";

export interface Column {
  heading: string;
  cells: Cell[];
  /** The seconds in the unit that the heading gives. */
  scale?: number;
}

export interface Roles {
  size: Column;
  names: Column[];
  measurements: Column[];
}

const SIZE_HEADING =
  /^((number|num|no|#) ?(of )?)?((input|array|list|problem|data|dataset|matrix) ?)?(n|size|length|elements|items)( n)?( ?\(.*\))?$/i;
const COUNT_HEADING = /(^|[\s_(])(operations|ops|counts?|comparisons|swaps|steps|additions|instructions)\)?$/i;
const ROW_NUMBER_HEADING =
  /^(#|((s|sr|sl|serial|run|trial) ?)?(no|number|#)|id|index|run|trial|repeat|repetition|seed)$/i;
const NOTHING = /^(|[-–—]|n\/?a|nan|null|skip(ped)?|time(d )?out)$/i;
const MIN_SIZES_ACROSS = 3;

const wordsOf = (heading: string): string => heading.replace(/[\s_.]+/g, " ").trim();
const textsOf = ({ cells }: Column): string[] => cells.map(({ text }) => text);
const numbersRows = (texts: string[]): boolean => texts.every((text, i) => text === String(i + Number(texts[0])));
const rises = (sizes: number[]): boolean => sizes.every((n, i) => n > (sizes[i - 1] ?? 0));
const isRowNumber = ({ heading }: Column): boolean => ROW_NUMBER_HEADING.test(wordsOf(heading));

export const isSizeHeading = (heading: string): boolean => SIZE_HEADING.test(wordsOf(heading));
export const isCountHeading = (heading: string): boolean => COUNT_HEADING.test(heading);
export const isTimeColumn = ({ heading, scale }: Column): boolean => scale !== undefined || /time/i.test(heading);

/** Each row becomes a column, named by the cells before its first measurement. */
function transpose(top: Row, first: number, body: Row[]): Column[] {
  // An empty column, or one that numbers the rows, is no part of a name.
  const labels = [...Array(first).keys()].filter(
    (i) => body.some(({ cells }) => cells[i]) && !numbersRows(body.map(({ cells }) => cells[i])),
  );
  const sizes = top.cells.slice(first).filter(Boolean);
  const columns = body.map(({ cells, line }) => {
    const parts = labels.map((i) => cells[i] ?? "");
    if (parts.includes("")) throw new InputError(`line ${line}: the row has no name`);
    const heading = parts.join(" ");
    const scale = secondsPer(heading) ?? secondsPer(top.cells.slice(0, first).join(" "));
    return { heading, scale, cells: sizes.map((_, i) => ({ text: cells[first + i] ?? "", line })) };
  });
  return [{ heading: "n", cells: sizes.map((text) => ({ text, line: top.line })) }, ...columns];
}

/** Where the sizes start, if this top row has them. In a table with no header, its name would come again below. */
function startOfSizes({ cells }: Row, below: Row[]): number | undefined {
  const first = cells.findIndex(isNumber);
  const sizes = cells.slice(first, cells.findLastIndex(Boolean) + 1).map((text) => parseSize(text) ?? NaN);
  const rise = sizes.length >= MIN_SIZES_ACROSS && rises(sizes);
  const isNamedAgain = below.some((row) => row.cells.slice(0, first).join() === cells.slice(0, first).join());
  const hasNames = below.some((row) => row.cells.slice(0, first).some((text) => text !== "" && !isNumber(text)));
  return first > 0 && rise && hasNames && !isNamedAgain ? first : undefined;
}

/** `isAligned` says that spaces split the cells. An empty cell then leaves no trace, so every row must be full. */
export function readColumns(rows: Row[], isAligned: boolean, warnings: string[]): Column[] {
  const worded = findHeader(rows, isNumber);
  const top = worded ?? rows.find((row) => countFilled(row) > 1 && row.cells.some(isNumber)) ?? rows[0];
  const below = rows.filter((row) => row.line > top.line);
  if (!below.some(({ cells }) => cells.some(isNumber))) {
    throw new InputError("give a column of sizes and a column of measurements");
  }
  for (const { cells, line } of rows.filter((row) => row.line < top.line && row.cells.some(isNumber))) {
    warnings.push(`line ${line}: ${quote(cells.filter(Boolean).join(" "))} is skipped as a title`);
  }
  const width = top.cells.length;
  for (const { cells, line } of below) {
    if (cells.slice(width).some(Boolean) || (isAligned && cells.length < width)) {
      throw new InputError(
        `line ${line}: the row has ${plural(cells.length, "cell")}, but the table has ${plural(width, "column")}`,
      );
    }
  }
  // A program that appends to its file writes the header again.
  const body = below.filter(({ cells }) => cells.join() !== top.cells.join());
  const first = worded ? undefined : startOfSizes(top, body);
  if (first !== undefined) return transpose(top, first, body);

  // Headings may be numbers, as in "n,1,2,4" for counts of threads.
  const hasHeader = worded !== undefined || (!isNumber(top.cells[0]) && body.every(({ cells }) => isNumber(cells[0])));
  const data = hasHeader ? body : [top, ...below];
  const columns = top.cells.map((given, i): Column => {
    const heading = (hasHeader && given) || `column ${i + 1}`;
    return {
      heading,
      scale: secondsPer(heading),
      cells: data.map(({ cells, line }) => ({ text: cells[i] ?? "", line })),
    };
  });
  const repeated = columns.find(({ heading }, i) => columns.findIndex((other) => other.heading === heading) < i);
  if (repeated) throw new InputError(`two columns have the heading ${quote(repeated.heading)}`);
  // A data frame is saved with its row numbers first, under no heading.
  const hasIndex = hasHeader && !top.cells[0] && numbersRows(textsOf(columns[0]));
  return withUnitsJoined(columns.slice(hasIndex ? 1 : 0));
}

/** A column of units belongs to the column before it. */
function withUnitsJoined(columns: Column[]): Column[] {
  const holdsUnits = (column?: Column): boolean =>
    column !== undefined && /unit/i.test(column.heading) && textsOf(column).every((text) => isNumber(`1 ${text}`));
  return columns.flatMap((column, i) => {
    if (holdsUnits(column)) return [];
    if (!holdsUnits(columns[i + 1])) return column;
    const units = textsOf(columns[i + 1]);
    return { ...column, cells: column.cells.map(({ text, line }, row) => ({ text: `${text} ${units[row]}`, line })) };
  });
}

function columnNamed(columns: Column[], name: string): Column {
  const found = [name, `column ${name}`].flatMap((each) => columns.filter(({ heading }) => sameName(heading, each)));
  if (found.length > 0) return found[0];
  throw new InputError(
    `the table has no column ${quote(name)}; it has ${columns.map(({ heading }) => quote(heading)).join(", ")}`,
  );
}

/** In the order in which they first appear. */
function distinctSizes(column: Column): number[] {
  return [...new Set(textsOf(column).map((text) => parseSize(text) ?? NaN))];
}

/** People choose rising sizes that are round, evenly spaced or in a fixed ratio. What they measure is seldom so. */
function looksChosen(column: Column): boolean {
  const sizes = distinctSizes(column);
  const [a, b] = sizes;
  const patterns = [
    (n: number): boolean => n % 5 === 0 || Number.isInteger(Math.log2(n)),
    (n: number, i: number): boolean => n === a + i * (b - a),
    (n: number, i: number): boolean => n === Math.round(a * (b / a) ** i),
  ];
  return sizes.length > 2 && rises(sizes) && patterns.some((pattern) => sizes.every(pattern));
}

function findSizeColumn(columns: Column[]): Column {
  const headed = columns.filter(({ heading }) => isSizeHeading(heading));
  const varying = headed.length > 1 ? headed.filter((column) => new Set(textsOf(column)).size > 1) : headed;
  if (varying.length === 1) return varying[0];

  const whole = columns.filter(
    (column) => !isRowNumber(column) && !isTimeColumn(column) && !distinctSizes(column).some(Number.isNaN),
  );
  const chosen = whole.filter((column) => !isCountHeading(column.heading) && looksChosen(column));
  // 1, 2, 3 may be sizes, but more often it numbers the rows.
  const countsRows = (column: Column): boolean => distinctSizes(column).every((n, i) => n <= i + 1);
  if (headed.length === 0 && chosen.length === 1 && chosen[0] === whole[0] && !countsRows(chosen[0])) return chosen[0];

  const flags = (varying.length > 0 ? varying : whole).map(({ heading }) => `--size-column ${quote(heading)}`);
  if (flags.length === 0)
    throw new InputError('the table has no column of sizes: whole numbers, under a heading such as "n"');
  const hasHeader = columns.some(({ heading }) => !/^column \d+$/.test(heading));
  const across = hasHeader
    ? ""
    : ". Sizes across the top must be three or more rising whole numbers, with a name before each row";
  throw new InputError(`cannot tell which column holds the sizes; give ${flags.join(" or ")}${across}`, {
    code: "ambiguous-size",
  });
}

/** A setting, such as a count of threads, takes the same few values at every size. No measurement does that. */
function isSetting(column: Column, size: Column): boolean {
  const texts = textsOf(column);
  const [values, sizes] = [new Set(texts).size, new Set(textsOf(size)).size];
  const pairs = new Set(size.cells.map(({ text }, i) => `${text}\n${texts[i]}`)).size;
  const isMeasured = isTimeColumn(column) || isCountHeading(column.heading) || texts.includes("");
  return !isMeasured && values > 1 && sizes > 1 && pairs === values * sizes;
}

export function findRoles(all: Column[], sizeColumn?: string, skipColumns: readonly string[] = []): Roles {
  const skipped = skipColumns.map((name) => columnNamed(all, name));
  const columns = all.filter(
    (column) => !skipped.includes(column) && !textsOf(column).every((text) => NOTHING.test(text)),
  );
  const size = sizeColumn === undefined ? findSizeColumn(columns) : columnNamed(columns, sizeColumn);
  const others = columns.filter((column) => column !== size && !isRowNumber(column));
  // A column of "12 KB" or "0:01:30" was measured, though it cannot be read. It must not pass for names.
  const holdsNumbers = (column: Column): boolean =>
    textsOf(column).some(isNumber) || textsOf(column).every((text) => /^\d/.test(text) || NOTHING.test(text));
  const numeric = others.filter((column) => column.heading !== "name" && holdsNumbers(column));
  const measurements = numeric.filter((column) => numeric.length === 1 || !isSetting(column, size));
  if (!measurements.some((column) => !textsOf(column).every(isMissing))) {
    throw new InputError("give a column of sizes and a column of measurements");
  }
  return { size, names: others.filter((column) => !measurements.includes(column)), measurements };
}

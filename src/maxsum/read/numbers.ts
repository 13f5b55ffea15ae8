/** Reads the numbers of a list or a table as its text streams by. Which it is, is judged from the first block. */
import { InputError, quote } from "../../common/errors.js";
import { looksNumeric, PLAIN_NUMBER } from "../../common/table/cells.js";
import { checkDialect, type Dialect } from "../../common/table/dialect.js";
import { findLayouts, isOneLineList, type Layout, numericColumns, skippedTitle } from "../../common/table/layout.js";
import { DecimalCollector, type Decimals } from "../decimals.js";
import { readColumn } from "./column.js";
import { ListReader } from "./list.js";

export interface ReadOptions extends Dialect {
  column?: string;
  /** The best run must hold at least one number. */
  nonEmpty?: boolean;
  /** How many numbers to keep. */
  capacity?: number;
}

type Parts = AsyncIterable<string> | Iterable<string>;

const BLOCK_LENGTH = 65_536;
const OPENS_LIST = /^[ \t]*[([{<][ \t]*($|\S?[\d.]+[ \t]*(,|;|[ \t]\S?\d))/m;
const NEGATIVE_AMOUNT = /\(\d{1,3}(,\d{3})+(\.\d+)?\)/g;

/** Blocks with LF line ends, cut between lines if they are short, and otherwise between numbers. There is at least one. */
async function* blocksOf(parts: Parts): AsyncGenerator<string, undefined> {
  let text = "";
  for await (const part of parts) {
    text += part;
    while (text.length > BLOCK_LENGTH) {
      const head = text.slice(0, BLOCK_LENGTH);
      const cuts = [head.lastIndexOf("\n") + 1, ...Array.from("\r\t; ,", (char) => head.lastIndexOf(char))];
      const cut = cuts.find((at) => at > BLOCK_LENGTH / 2) ?? (Math.max(...cuts) || BLOCK_LENGTH);
      yield head.slice(0, cut).replace(/\r\n?/g, "\n");
      text = text.slice(cut);
    }
  }
  yield text.replace(/\r\n?/g, "\n");
}

async function* prepend(first: string, rest: AsyncIterable<string>): AsyncGenerator<string> {
  yield first;
  yield* rest;
}

/** A header, a column of labels, quotes or a grid of cells make a table. */
function isTable(layouts: Layout[], head: string): boolean {
  const [{ delimiter, header, body }] = layouts;
  const numeric = numericColumns(body);
  if (numeric.length === 0) return false;
  const width = body[0].cells.length;
  const text = head
    .split("\n")
    .slice(body[0].line - 1, body.at(-1)?.line)
    .join("\n");
  const isLabels = (i: number): boolean =>
    !numeric.includes(i) && 2 * body.filter((row) => row.cells[i]).length > body.length;
  if (text.includes('"') || (body.length > 1 && body[0].cells.some((_, i) => isLabels(i)))) return true;
  if (delimiter === "\n") {
    // A long column of plain numbers is read as a list, which is much faster.
    const isPlain = body.every((row) => PLAIN_NUMBER.test(row.cells[0]));
    const isColumn = body.every((row) => looksNumeric(row.cells[0])) && !isOneLineList(body);
    return header !== undefined && isColumn && (!isPlain || head.length < BLOCK_LENGTH / 2);
  }
  if (header) return width > 1 && (delimiter !== " " || header.cells.length === width);
  const isGrid =
    body.length > 1 && body.every((row) => row.cells.length === width) && body.some((row) => row.cells.at(-1));
  return (
    isGrid && delimiter !== " " && !text.includes(`${delimiter} `) && layouts.every((each) => each.delimiter !== "\n")
  );
}

function isHeading(line: string): boolean {
  const words = line.match(/[^\s,;]+/g) ?? [];
  const text = words.filter((word) => !looksNumeric(word.replace(/^[([{<]|[)\]}>]$/g, "")));
  return text.some((word) => /^[^\d\p{L}]*\p{L}/u.test(word)) && 2 * text.length >= words.length;
}

/** `lines` are the first of a list, which starts at line `firstLine`. */
function shapeWarnings(lines: string[], firstLine: number): string[] {
  const counts = lines.filter((line) => /\d/.test(line)).map((line) => line.match(/[^\s,;]+/g)?.length ?? 0);
  const alike = counts.filter((count) => count === counts[0]).length;
  if (counts[0] > 1 && alike > 1 && 2 * alike > counts.length && !/^\s*[([{<]/.test(lines[0])) {
    return [`the rows of ${counts[0]} numbers are read as one list; if they are a table, choose with --column`];
  }
  // Contest and course files often give n first.
  const below = counts.slice(1).reduce((sum, count) => sum + count, 0);
  if (!(counts[1] > 1 && lines[0].trim() === String(below))) return [];
  return [`line ${firstLine}: ${below} is read as data, but counts the numbers below it; remove it if it is n`];
}

async function readList(
  head: string,
  rest: AsyncIterable<string>,
  dialect: Dialect,
  numbers: DecimalCollector,
): Promise<string[]> {
  const lines = head.split("\n");
  const skip = Math.max(
    0,
    lines.findIndex((line) => /^\s*[([{<]\s*$/.test(line) || (/\d/.test(line) && !isHeading(line))),
  );
  const titles = lines
    .slice(0, skip)
    .flatMap((line, i) => (/[^\s,;]/.test(line) ? [skippedTitle({ cells: [line.trim()], line: i + 1 })] : []));
  const reader = new ListReader(numbers, dialect, skip + 1);
  for await (const block of prepend(lines.slice(skip).join("\n"), rest)) reader.write(block);
  reader.end();
  return [...titles, ...(reader.splitsAtCommas ? shapeWarnings(lines.slice(skip), skip + 1) : []), ...reader.warnings];
}

/** Such as a table that is only a header. The digit in a name like "Q1" is not a number. */
function refuseWordsAlone(text: string): void {
  const lines = /(?<![\p{L}\d])\d/u.test(text) ? [] : text.split("\n");
  const first = lines.findIndex((line) => /\p{L}/u.test(line));
  if (first >= 0)
    throw new InputError(`line ${first + 1}: ${quote(lines[first].trim())} is text, and no numbers follow it`);
}

/** A mistake's message starts with its line, if it has one. */
export async function readNumbers(text: Parts, options: ReadOptions = {}): Promise<Decimals & { warnings: string[] }> {
  checkDialect(options);
  const column = options.column?.trim();
  const blocks = blocksOf(text);
  try {
    const head = (await blocks.next()).value ?? "";
    if (head.length < BLOCK_LENGTH / 2) refuseWordsAlone(head);
    const isList = OPENS_LIST.test(head.replace(NEGATIVE_AMOUNT, "0")) || !/\S\s*\n\s*\S/.test(head);
    const layouts = column === undefined && isList ? [] : findLayouts(head, options, column);
    const numbers = new DecimalCollector(options.capacity);
    const warnings = await (column !== undefined || (!isList && isTable(layouts, head))
      ? readColumn(prepend(head, blocks), layouts, { ...options, column }, numbers)
      : readList(head, blocks, options, numbers));
    const decimals = numbers.finish();
    if (!decimals.exact)
      warnings.push("the decimals take over 15 digits, so they are added in floating point and rounded");
    if (options.nonEmpty && decimals.run.length === 0)
      throw new InputError("there are no numbers, and so no non-empty run");
    if (options.nonEmpty) decimals.run.requireNonEmpty();
    return { ...decimals, warnings };
  } finally {
    await blocks.return(undefined);
  }
}

/** Reads the numbers of a list or of a table's column as the text streams by. docs/maxsum.md gives the rules. */
import { InputError, quote } from "../../common/errors.js";
import { checkDialect } from "../../common/table/dialect.js";
import { atLine, countLines } from "../../common/table/rows.js";
import { DecimalCollector, type Decimals } from "../decimals.js";
import { findTable, readColumn, type TableOptions } from "./column.js";
import { findList, readList } from "./list.js";
import { doubtfulTotal, endsInSum } from "./totals.js";

export interface ReadOptions extends TableOptions {
  /** The best run must hold at least one number. */
  nonEmpty?: boolean;
  /** How many numbers to keep. */
  capacity?: number;
}

type Parts = AsyncIterable<string> | Iterable<string>;

const BLOCK_LENGTH = 65_536;

const withLineFeeds = (text: string): string => (text.includes("\r") ? text.replace(/\r\n?/g, "\n") : text);

/** Blocks with LF line ends, cut between lines if they are short, and otherwise between numbers. There is at least one. */
async function* blocksOf(parts: Parts, delimiter = " "): AsyncGenerator<string, undefined> {
  let text = "";
  for await (const part of parts) {
    text += part;
    while (text.length > BLOCK_LENGTH) {
      // Looking for a character is much quicker forwards, so only one that is there is looked for backwards.
      const half = text.slice(BLOCK_LENGTH / 2, BLOCK_LENGTH);
      const separator = ["\n", "\r", "\t", ";", delimiter, " ", ","].find((char) => half.includes(char));
      const at = separator ? text.lastIndexOf(separator, BLOCK_LENGTH - 1) : BLOCK_LENGTH;
      const cut = separator === "\n" ? at + 1 : at;
      yield withLineFeeds(text.slice(0, cut));
      text = text.slice(cut);
    }
  }
  yield withLineFeeds(text);
}

async function* prepend(first: string, rest: AsyncIterable<string>): AsyncGenerator<string> {
  yield first;
  yield* rest;
}

/** A mistake's message starts with its line, if it has one. */
export async function readNumbers(text: Parts, options: ReadOptions = {}): Promise<Decimals & { warnings: string[] }> {
  checkDialect(options.delimiter === "any" ? { decimal: options.decimal } : options);
  if (options.delimiter === "any" && options.column) throw new InputError("a list (--delimiter any) has no columns");
  if (![undefined, "yes", "no"].includes(options.header)) throw new InputError('header must be "yes" or "no"');
  if (![undefined, "keep", "skip"].includes(options.totals)) throw new InputError('totals must be "keep" or "skip"');
  const blocks = blocksOf(text, options.delimiter);
  try {
    const head = ((await blocks.next()).value ?? "").replace(/^\ufeff/, "");
    const numbers = new DecimalCollector(options.capacity);
    const list = findList(head);
    const table = findTable(head, list, options);
    const warnings = (table ?? list).titles.map(
      ({ text, line }) => `line ${line}: ${quote(text.trim())} is skipped as a heading`,
    );
    if (table) warnings.push(...(await readColumn(prepend(head, blocks), table, options, numbers)));
    else await readList(prepend(list.text, blocks), list, options, numbers);
    const decimals = numbers.finish();
    const { run, exact, units } = decimals;
    // One column under a heading is read as a list, but a spreadsheet may have put its sum at the foot.
    const lines = table || list.closingBracket || list.titles.length === 0 ? [] : (list.text.match(/\S.*/g) ?? []);
    if (options.totals !== "keep" && lines.length === run.length && units && endsInSum(units)) {
      const line = countLines(head.trimEnd()) + 1;
      if (!options.totals) throw atLine(line, doubtfulTotal(lines[lines.length - 1]));
      const rest = await readNumbers([head.slice(0, head.trimEnd().lastIndexOf("\n"))], { ...options, totals: "keep" });
      return { ...rest, warnings: [...rest.warnings, `line ${line}: left out as a total`] };
    }
    if (!table && run.length > 2 && new RegExp(`^\\s*${run.length - 1}\\s*\n`).test(list.text))
      warnings.push(`the first number, ${run.length - 1}, is read as data, but may be a count of the others`);
    if (!exact) warnings.push("the decimals take over 15 digits, so they are added in floating point and rounded");
    if (options.nonEmpty && run.length === 0) throw new InputError("there are no numbers, and so no non-empty run");
    if (options.nonEmpty) run.requireNonEmpty();
    return { ...decimals, warnings };
  } finally {
    await blocks.return(undefined);
  }
}

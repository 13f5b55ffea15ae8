/** Reads the numbers of a list or a table as its text streams by. */
import { InputError, quote } from "../../common/errors.js";
import { DecimalCollector, type Decimals } from "../decimals.js";
import { ListParser } from "./list-parser.js";
import { readColumn } from "./column.js";
import { detectLayout } from "./layout.js";
import type { List } from "./list-shape.js";
import type { Csv } from "./rows.js";

type Parts = AsyncIterable<string> | Iterable<string>;

const HEAD_CHARACTERS = 65_536;

async function* withPlainLineEnds(parts: Parts): AsyncGenerator<string> {
  let afterReturn = false;
  for await (const part of parts) {
    if (part === "") continue;
    yield (afterReturn && part[0] === "\n" ? part.slice(1) : part).replace(/\r\n?/g, "\n");
    afterReturn = part.endsWith("\r");
  }
}

async function* prepend(start: string, rest: AsyncIterable<string>): AsyncGenerator<string> {
  yield start;
  yield* rest;
}

async function readList(
  start: string,
  rest: AsyncIterable<string>,
  list: List,
  numbers: DecimalCollector,
): Promise<string[]> {
  const parser = new ListParser(numbers, list.skip + 1);
  parser.write(start.split("\n").slice(list.skip).join("\n"));
  for await (const part of rest) parser.write(part);
  return [...list.warnings, ...parser.end()];
}

/** Such as a table that is only a header. The digit in a name like "Q1" is not a number. */
function refuseWordsAlone(text: string): void {
  if (/(?<![\p{L}\d])\d/u.test(text)) return;
  const lines = text.split("\n");
  const first = lines.findIndex((line) => /\p{L}/u.test(line));
  if (first < 0) return;
  throw new InputError(`line ${first + 1}: ${quote(lines[first].trim())} is text, and no numbers follow it`);
}

/** Keeps up to `capacity` numbers. A mistake's message starts with its line, if it has one. */
export async function readNumbersWith(
  csv: Csv,
  text: Parts,
  column?: string,
  capacity?: number,
): Promise<Decimals & { warnings: string[] }> {
  const parts = withPlainLineEnds(text);
  try {
    let start = "";
    while (start.length <= HEAD_CHARACTERS) {
      const next = await parts.next();
      if (next.done) break;
      start += next.value;
    }
    let head = start.slice(0, HEAD_CHARACTERS);
    const lastLineStart = head.lastIndexOf("\n") + 1;
    // A row that is cut short would make a table look ragged.
    if (head !== start && 2 * lastLineStart > head.length) head = head.slice(0, lastLineStart);

    if (head === start) refuseWordsAlone(head);
    const layout = detectLayout(csv, head, column?.trim());
    const numbers = new DecimalCollector(capacity);
    const warnings = await (layout.kind === "list"
      ? readList(start, parts, layout, numbers)
      : readColumn(csv, prepend(start, parts), layout, column?.trim(), numbers));
    return { ...numbers.finish(), warnings };
  } finally {
    await parts.return(undefined);
  }
}

/** The reader of numbers, with a table's rows streamed through Node's build of csv-parse. */
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { CsvError, parse } from "csv-parse";
import { parse as parseWhole } from "csv-parse/sync";
import { readNumbersWith } from "../read/numbers.js";

export const readNumbers = readNumbersWith.bind(undefined, {
  CsvError,
  parseWhole,
  parseParts: (parts, options) => pipeline(Readable.from(parts, { highWaterMark: 1 }), parse(options).resume()),
});

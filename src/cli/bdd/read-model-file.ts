/** How every BDD command reads a user's file. */
import { readFileSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { gunzipSync } from "node:zlib";
import { InputError, LimitError } from "../../bdd/index.js";
import { compressionOf } from "../../bdd/internal.js";
import type { ReadImport } from "../../bdd/models/index.js";
import { escapeControlCharacters } from "../../common/control-characters.js";
import { formatCount } from "../../common/format.js";
import { explainFileError } from "../../common/node/file-errors.js";
import { readBytes } from "../../common/node/read-bytes.js";
import { displayName } from "../files.js";
import { warn } from "../output.js";

const MAX_BYTES = 100_000_000;

/** Decompresses gzip, and puts the file's name before each of the parser's warnings and errors. */
export async function readModelFile<T>(
  file: string,
  parse: (bytes: Uint8Array, onWarning: (message: string) => void) => T,
  maxBytes = MAX_BYTES,
): Promise<T> {
  const bytes = await readBytes(file, maxBytes);
  const withName = (message: string): string => escapeControlCharacters(`${displayName(file)}: ${message}`);
  try {
    const content = compressionOf(bytes) === "gzip" ? gunzip(bytes, maxBytes) : bytes;
    return parse(content, (message) => warn(withName(message)));
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof LimitError) throw error;
    throw new InputError(withName(error.message));
  }
}

/** Reads the files that a UVL model imports. For standard input, they are in the current folder. */
export function importsBeside(file: string): ReadImport {
  return (path) => readIfThere(join(dirname(file), path), "it");
}

/** The file of names that `--save` writes beside an .nnf file, which may since have been compressed. */
export function companionOf(file: string): Uint8Array | undefined {
  const graphFile = file.replace(/\.gz$/i, "");
  return /\.nnf$/i.test(graphFile) ? readIfThere(`${graphFile}.json`, "its companion file") : undefined;
}

function readIfThere(path: string, subject: string): Uint8Array | undefined {
  try {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) return undefined;
    if (stats.size <= MAX_BYTES) return readFileSync(path);
  } catch (error) {
    throw explainFileError(error, `read ${subject}`);
  }
  throw new InputError(`${subject} is over the limit of ${formatCount(MAX_BYTES)} bytes`);
}

function gunzip(bytes: Uint8Array, maxBytes: number): Uint8Array {
  try {
    return gunzipSync(bytes, { maxOutputLength: maxBytes });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") {
      throw new InputError(`decompressed, it is over the limit of ${formatCount(maxBytes)} bytes`);
    }
    throw new InputError("it is compressed with gzip, but is damaged or cut short");
  }
}

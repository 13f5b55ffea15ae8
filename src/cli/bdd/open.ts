import { gunzipSync } from "node:zlib";
import { InputError, LimitError } from "../../bdd/index.js";
import { compressionOf, OptionRangeError } from "../../bdd/internal.js";
import { type Formula, readFormula, type ReadOptions } from "../../bdd/models/index.js";
import { formatCount, plural } from "../../common/format.js";
import { readBytes } from "../../common/node/read-bytes.js";
import { displayName } from "../files.js";
import { warn } from "../output.js";
import { progressLines } from "./build-progress.js";

const MAX_BYTES = 100_000_000;

/** Reads a model, a CNF file or a saved diagram, and puts the file's name before each warning and error. */
export async function openFormula(file: string, options: ReadOptions): Promise<Formula> {
  const bytes = await readBytes(file, MAX_BYTES);
  const name = displayName(file);
  try {
    return readFormula(compressionOf(bytes) === "gzip" ? gunzip(bytes) : bytes, {
      ...options,
      fileName: file,
      onWarning: (message) => warn(`${name}: ${message}`),
      onProgress: progressLines(),
    });
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof LimitError) throw error;
    if (error instanceof OptionRangeError) {
      throw new InputError(
        `${name}: it holds ${plural(error.max, "function")}; pick one with --root, from 1 to ${error.max}`,
      );
    }
    throw new InputError(`${name}: ${error.message}`);
  }
}

function gunzip(bytes: Uint8Array): Uint8Array {
  try {
    return gunzipSync(bytes, { maxOutputLength: MAX_BYTES });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") {
      throw new InputError(`decompressed, it is over the limit of ${formatCount(MAX_BYTES)} bytes`);
    }
    throw new InputError("it is compressed with gzip, but is damaged or cut short");
  }
}

import { InputError } from "../../bdd/index.js";
import { OptionRangeError } from "../../bdd/internal.js";
import { type Formula, readFormula, type ReadOptions } from "../../bdd/models/index.js";
import { plural } from "../../common/format.js";
import { progressLines } from "./build-progress.js";
import { readModelFile } from "./read-model-file.js";

/** Reads a feature model, a CNF file or a saved diagram. */
export function openFormula(file: string, options: ReadOptions): Promise<Formula> {
  return readModelFile(file, (bytes, onWarning) => {
    try {
      return readFormula(bytes, { ...options, fileName: file, onWarning, onProgress: progressLines() });
    } catch (error) {
      if (!(error instanceof OptionRangeError)) throw error;
      throw new InputError(`it holds ${plural(error.max, "function")}; pick one with --root, from 1 to ${error.max}`);
    }
  });
}

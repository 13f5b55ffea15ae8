import { InputError, LimitError, type Limits } from "../../bdd/index.js";
import { OptionRangeError } from "../../bdd/internal.js";
import { type Formula, readFormula } from "../../bdd/models/index.js";
import { plural } from "../../common/format.js";
import { displayName, readText } from "../files.js";
import { warn } from "../output.js";

const MAX_CHARACTERS = 100_000_000;

/** Reads a CNF file or a saved diagram, and puts the file's name before each warning and error. */
export async function openFormula(file: string, root: number | undefined, limits: Limits): Promise<Formula> {
  const text = await readText(file, MAX_CHARACTERS);
  const name = displayName(file);
  try {
    return readFormula(text, { ...limits, fileName: file, root, onWarning: (message) => warn(`${name}: ${message}`) });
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

import { type Cnf, compileCnf, loadBuddy, loadDddmp, parseDimacs } from "../../bdd/files.js";
import type { Limits } from "../../bdd/formats/saved-diagram.js";
import { type Bdd, InputError, LimitError } from "../../bdd/index.js";
import { plural } from "../../common/format.js";
import { displayName, readText } from "../files.js";
import { warn } from "../output.js";

const MAX_CHARACTERS = 100_000_000;

export interface Opened extends Pick<Cnf, "projection" | "weights"> {
  f: Bdd;
}

/** Opens a CNF file or a saved diagram, by its content: CUDD's files are often named .bdd too. */
export async function openFormula(file: string, root: number | undefined, limits: Limits): Promise<Opened> {
  const text = await readText(file, MAX_CHARACTERS);
  try {
    if (/^[ \t]*\.ver\s/im.test(text)) return { f: pickRoot(loadDddmp(text, limits), root) };
    if (isBuddy(file, text)) return { f: pickRoot([loadBuddy(text, limits)], root) };
    const cnf = parseDimacs(text);
    for (const warning of cnf.warnings) warn(`${displayName(file)}: ${warning}`);
    return { ...cnf, f: pickRoot([compileCnf(cnf, limits)], root) };
  } catch (error) {
    if (!(error instanceof InputError) || error instanceof LimitError) throw error;
    throw new InputError(`${displayName(file)}: ${error.message}`);
  }
}

function isBuddy(file: string, text: string): boolean {
  if (/^[ \t]*p\s/im.test(text)) return false;
  return /\.bdd$/i.test(file) || /^\s*(0\s+0\s+[01]\s*$|[1-9]\d*[ \t]+[1-9]\d*[ \t]*[\r\n])/.test(text);
}

function pickRoot(roots: Bdd[], root: number | undefined): Bdd {
  if (root === undefined ? roots.length === 1 : root <= roots.length) return roots[(root ?? 1) - 1];
  throw new InputError(`it holds ${plural(roots.length, "function")}; pick one with --root, from 1 to ${roots.length}`);
}

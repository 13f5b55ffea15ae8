import { plural } from "../../common/format.js";
import { checkInteger, checkOptions } from "../errors.js";
import { loadBuddy } from "../formats/buddy.js";
import { loadDddmp } from "../formats/dddmp.js";
import type { Bdd } from "../runtime/bdd.js";
import type { Limits } from "../runtime/manager.js";
import type { Cnf } from "./cnf/cnf.js";
import { compileCnf } from "./cnf/compile.js";
import { parseDimacs } from "./cnf/dimacs.js";
import { OptionRangeError } from "./errors.js";

/** A function, with the projection and weights that its file gives. */
export interface Formula extends Pick<Cnf, "projection" | "weights"> {
  f: Bdd;
}

export interface ReadOptions extends Limits {
  /** A name that ends in .bdd marks a BuDDy file whose content is too damaged to recognise. */
  fileName?: string;
  /** Which function of a DDDMP file that holds several, from 1. */
  root?: number;
  /** Called, before the diagram is built, for each oddity of a file that could still be read. */
  onWarning?: (message: string) => void;
}

const OPTIONS: (keyof ReadOptions)[] = ["fileName", "root", "onWarning", "maxNodes", "timeout"];

/** Reads DIMACS CNF or a saved diagram. The content decides the format, since CUDD's files are often named .bdd too. */
export function readFormula(text: string, options: ReadOptions = {}): Formula {
  checkOptions(options, OPTIONS, "{ root: 1, maxNodes: 1e6, timeout: 10 }");
  const { fileName = "", root, onWarning, ...limits } = options;
  if (root !== undefined) checkInteger("root", root, 1);
  if (/^[ \t]*\.ver\s/im.test(text)) return { f: pickRoot(loadDddmp(text, limits), root) };
  if (isBuddy(fileName, text)) return { f: pickRoot([loadBuddy(text, limits)], root) };
  const cnf = parseDimacs(text);
  for (const warning of cnf.warnings) onWarning?.(warning);
  return { f: pickRoot([compileCnf(cnf, limits)], root), projection: cnf.projection, weights: cnf.weights };
}

function isBuddy(fileName: string, text: string): boolean {
  if (/^[ \t]*p\s/im.test(text)) return false;
  return /\.bdd$/i.test(fileName) || /^\s*(0\s+0\s+[01]\s*$|[1-9]\d*[ \t]+[1-9]\d*[ \t]*[\r\n])/.test(text);
}

function pickRoot(roots: Bdd[], root: number | undefined): Bdd {
  if (root === undefined && roots.length === 1) return roots[0];
  if (root !== undefined && root <= roots.length) return roots[root - 1];
  const message = `the file holds ${plural(roots.length, "function")}; give a root from 1 to ${roots.length}`;
  throw new OptionRangeError(message, "root-out-of-range", roots.length);
}

import { InputError } from "../../common/errors.js";
import { plural } from "../../common/format.js";
import { checkInteger, checkOptions, describeValue } from "../../common/arguments.js";
import { loadBuddy } from "../formats/buddy.js";
import { loadDddmp } from "../formats/dddmp.js";
import type { Bdd } from "../runtime/bdd.js";
import { type Choice, CHOICE_OPTIONS, chosenLiterals, namesOf, narrowDiagram } from "./choice.js";
import type { Cnf } from "./cnf/cnf.js";
import { compileDiagram, compileOrSplit } from "./cnf/compile.js";
import type { BuildOptions } from "./cnf/effort.js";
import type { SplitFormula } from "./cnf/split/split-formula.js";
import { OptionRangeError } from "../errors.js";
import { isAiger, isBuddy, isDddmp, parseClauses, textOf } from "./file-kinds.js";
import type { ReadImport } from "./uvl/model.js";

/** A function, with the projection, weights and multiplier that its file gives. */
export interface Formula extends Pick<Cnf, "projection" | "weights" | "multiplier" | "tree"> {
  /** If the formula was split into parts, the first use of this looks for a single diagram, and may throw a LimitError. */
  f: Bdd;
  /** @internal */
  split?: SplitFormula;
}

export interface ReadOptions extends BuildOptions, Choice {
  /** A name that ends in .bdd or .uvl marks a BuDDy or UVL file whose content is too damaged to recognise. */
  fileName?: string;
  /** Supplies the files that a UVL model imports. */
  readImport?: ReadImport;
  /** Which function of a DDDMP file that holds several, from 1. */
  root?: number;
  /** Called, before the diagram is built, for each oddity of a file that could still be read. */
  onWarning?: (message: string) => void;
}

const OPTIONS: (keyof ReadOptions)[] = [
  ...CHOICE_OPTIONS,
  ...(["fileName", "readImport", "root", "onWarning", "onProgress", "maxNodes", "timeout"] as const),
];

/** Reads UVL, DIMACS CNF or a saved diagram, from a file's text or its bytes. */
export function readFormula(source: string | Uint8Array, options: ReadOptions = {}): Formula {
  if (!isFileContent(source)) throw new InputError(`give a file's text or bytes, not ${describeValue(source)}`);
  checkOptions(options, OPTIONS, "{ root: 1, maxNodes: 1e6, timeout: 10 }");
  const { fileName = "", root, maxNodes, timeout } = options;
  if (root !== undefined) checkInteger("root", root, 1);
  if (isDddmp(source)) return savedFormula(loadDddmp(source, { maxNodes, timeout }), options);
  if (isAiger(source)) throw new InputError("it is an AIGER circuit, not a formula", { code: "unknown-format" });
  const text = textOf(source);
  if (isBuddy(text, fileName)) return savedFormula([loadBuddy(text, { maxNodes, timeout })], options);
  return compiledFormula(pickRoot([parseClauses(text, fileName, options.readImport)], root), options);
}

export function isFileContent(source: unknown): source is string | Uint8Array {
  return typeof source === "string" || source instanceof Uint8Array;
}

function savedFormula(roots: Bdd[], options: ReadOptions): Formula {
  const f = pickRoot(roots, options.root);
  return { f: narrowDiagram(f, chosenLiterals(options, namesOf(f))) };
}

function compiledFormula(file: Cnf, options: ReadOptions): Formula {
  const { projection, weights, multiplier, tree } = file;
  for (const warning of file.warnings) options.onWarning?.(warning);
  const units = chosenLiterals(options, file.names).map((literal) => [literal]);
  const cnf = { ...file, clauses: [...file.clauses, ...units] };
  if (file.narrow) return { f: file.narrow(compileDiagram(cnf, options)), tree };
  // Only a single diagram can be projected and weighed.
  const compiled = projection || weights ? { f: compileDiagram(cnf, options) } : compileOrSplit(cnf, options);
  if ("f" in compiled) return { f: compiled.f, projection, weights, multiplier, tree };
  let diagram: Bdd | undefined;
  return {
    split: compiled.split,
    multiplier,
    tree,
    get f(): Bdd {
      return (diagram ??= compiled.findDiagram());
    },
  };
}

function pickRoot<T>(roots: T[], root: number | undefined): T {
  if (root === undefined && roots.length === 1) return roots[0];
  if (root !== undefined && root <= roots.length) return roots[root - 1];
  const message = `the file holds ${plural(roots.length, "function")}; give a root from 1 to ${roots.length}`;
  throw new OptionRangeError(message, "root-out-of-range", roots.length);
}

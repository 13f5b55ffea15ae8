/** Reads a formula from any kind of file, and builds it. */
import { InputError } from "../../common/errors.js";
import { plural } from "../../common/format.js";
import { checkInteger, checkOptions, describeValue } from "../../common/arguments.js";
import { OptionRangeError } from "../errors.js";
import { loadBuddy } from "../formats/buddy.js";
import { loadDddmp } from "../formats/dddmp.js";
import { MAX_FILE_VARIABLES } from "../formats/lines.js";
import { Bdd } from "../runtime/bdd.js";
import { type Choice, CHOICE_OPTIONS, chosenLiterals, diagramAllows, namesOf, narrowDiagram } from "./choice.js";
import { type Cnf, variableCountOf } from "./cnf/cnf.js";
import { compileDiagram, compileEither, compileGraph } from "./cnf/compile.js";
import { type BuildOptions, Effort } from "./cnf/effort.js";
import { diagramOfGraph, graphOfDiagram } from "./dnnf/diagrams.js";
import { type Graph, hasSolution, narrow } from "./dnnf/graph.js";
import { isAiger, isBuddy, isDddmp, isNnf, parseClauses, textOf } from "./file-kinds.js";
import { type Description, formatNnf, type NnfFiles, parseNnf } from "./nnf-file.js";
import { SatSolver } from "./sat/solver.js";
import type { ReadImport } from "./uvl/model.js";

/** A function, with the names, feature tree, projection, weights and multiplier that its file gives. */
export interface Formula extends Description {
  /** If the formula was split into parts, the first use of this looks for a single diagram, and may throw a LimitError. */
  f: Bdd;
  /** @internal */
  split?: Graph;
  /** @internal The graph of a diagram does not hold its projection, so saving one needs the formula split. */
  splitForProjection?: () => Graph;
  /** @internal The time limit that it was read with. A configurator asks much later, so each question has it anew. */
  timeout?: number;
  /** @internal The choice that was given when it was read, and a test of choices on the file's own formula. */
  builtInChoice?: { literals: number[]; canHold: (literals: number[]) => boolean };
}

export interface ReadOptions extends BuildOptions, Choice {
  /** A name that ends in .bdd or .uvl marks a BuDDy or UVL file whose content is too damaged to recognise. */
  fileName?: string;
  /** Supplies the files that a UVL model imports. */
  readImport?: ReadImport;
  /** For an .nnf file that Abax saved: the text of its companion file. */
  companion?: string | Uint8Array;
  /** For an .nnf file without a companion: how many variables its formula has. */
  variables?: number;
  /** Which function of a DDDMP file that holds several, from 1. */
  root?: number;
  /** Called, before the diagram is built, for each oddity of a file that could still be read. */
  onWarning?: (message: string) => void;
}

const OPTIONS: (keyof ReadOptions)[] = [
  ...CHOICE_OPTIONS,
  ...([
    "fileName",
    "readImport",
    "companion",
    "variables",
    "root",
    "onWarning",
    "onProgress",
    "maxNodes",
    "timeout",
  ] as const),
];

/** Reads UVL, DIMACS CNF, a saved diagram or a d-DNNF, from a file's text or its bytes. */
export function readFormula(source: string | Uint8Array, options: ReadOptions = {}): Formula {
  if (!isFileContent(source)) throw new InputError(`give a file's text or bytes, not ${describeValue(source)}`);
  checkOptions(options, OPTIONS, "{ root: 1, maxNodes: 1e6, timeout: 10 }");
  const { root, variables } = options;
  if (root !== undefined) checkInteger("root", root, 1);
  if (variables !== undefined) checkInteger("variables", variables, 0, MAX_FILE_VARIABLES);
  const formula = readAnyKind(source, options);
  if (variables === undefined || variables === formula.names.length) return formula;
  throw new InputError(`it has ${plural(formula.names.length, "variable")}, and only an .nnf file can be given more`);
}

/** The formula as a d-DNNF in d4's form, with a companion that holds its names. `readFormula` takes the two back. */
export function saveNnf(formula: Formula): NnfFiles {
  if (!Array.isArray(formula?.names)) {
    throw new InputError(`give the result of readFormula, not ${describeValue(formula)}`);
  }
  return formatNnf(formula.split ?? formula.splitForProjection?.() ?? graphOfDiagram(formula.f), formula);
}

function readAnyKind(source: string | Uint8Array, options: ReadOptions): Formula {
  const { fileName = "", root, maxNodes, timeout } = options;
  if (isDddmp(source)) return diagramFormula(loadDddmp(source, { maxNodes, timeout }), options);
  if (isAiger(source)) throw new InputError("it is an AIGER circuit, not a formula", { code: "unknown-format" });
  const text = textOf(source);
  if (isNnf(text)) return nnfFormula(pickRoot([text], root), options);
  if (isBuddy(text, fileName)) return diagramFormula([loadBuddy(text, { maxNodes, timeout })], options);
  return compiledFormula(pickRoot([parseClauses(text, fileName, options.readImport)], root), options);
}

export function isFileContent(source: unknown): source is string | Uint8Array {
  return typeof source === "string" || source instanceof Uint8Array;
}

function diagramFormula(roots: Bdd[], options: ReadOptions): Formula {
  const f = pickRoot(roots, options.root);
  const names = namesOf(f);
  const literals = chosenLiterals(options, names);
  const canHold = (chosen: number[]): boolean => diagramAllows(f, chosen);
  return { f: narrowDiagram(f, literals), names, builtInChoice: { literals, canHold } };
}

function nnfFormula(text: string, options: ReadOptions): Formula {
  const { variables, maxNodes, timeout, onWarning } = options;
  const companion = options.companion === undefined ? undefined : textOf(options.companion);
  const { graph, ...description } = parseNnf(text, { companion, variables }, onWarning);
  const literals = chosenLiterals(options, description.names);
  const canHold = (chosen: number[]): boolean => hasSolution(narrow(graph, chosen));
  const split = narrow(graph, literals);
  return withLazyDiagram({ ...description, split, builtInChoice: { literals, canHold } }, () =>
    diagramOfGraph(split, description.names, { maxNodes, timeout }),
  );
}

function compiledFormula(file: Cnf, options: ReadOptions): Formula {
  const { names, tree, projection, weights, multiplier } = file;
  for (const warning of file.warnings) options.onWarning?.(warning);
  if (file.narrow) return { ...diagramFormula([file.narrow(compileDiagram(file, options))], options), tree };
  const literals = chosenLiterals(options, names);
  const cnf = { ...file, clauses: [...file.clauses, ...literals.map((literal) => [literal])] };
  const builtInChoice = literals.length > 0 ? { literals, canHold: satisfiabilityTest(file, options) } : undefined;
  const known = { names, tree, projection, weights, multiplier, builtInChoice };
  const built = compileEither(cnf, options);
  if (built instanceof Bdd) {
    return {
      ...known,
      f: built,
      timeout: options.timeout,
      splitForProjection: projection && (() => compileGraph(cnf, options)),
    };
  }
  return withLazyDiagram({ ...known, split: built }, () => compileDiagram(cnf, options));
}

function withLazyDiagram(formula: Omit<Formula, "f">, findDiagram: () => Bdd): Formula {
  let diagram: Bdd | undefined;
  return {
    ...formula,
    get f(): Bdd {
      return (diagram ??= findDiagram());
    },
  };
}

/** Whether the clauses have a solution with some literals. Each question has the whole time limit. */
function satisfiabilityTest(cnf: Cnf, options: BuildOptions): (literals: number[]) => boolean {
  let solver: SatSolver | undefined;
  let effort: Effort;
  return (literals) => {
    effort = new Effort(options);
    // A solver that the time limit stops is of no more use, so it is kept only after it has answered.
    const inUse = solver ?? new SatSolver(variableCountOf(cnf), cnf.clauses, () => effort.checkDeadline());
    solver = undefined;
    inUse.setScope(Array(variableCountOf(cnf)).keys());
    const answer = inUse.solve(literals);
    solver = inUse;
    return answer === "satisfiable";
  };
}

function pickRoot<T>(roots: T[], root: number | undefined): T {
  if (root === undefined && roots.length === 1) return roots[0];
  if (root !== undefined && root <= roots.length) return roots[root - 1];
  const message = `the file holds ${plural(roots.length, "function")}; give a root from 1 to ${roots.length}`;
  throw new OptionRangeError(message, "root-out-of-range", roots.length);
}

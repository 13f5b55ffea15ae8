/** The questions about a formula. Each takes a file's content, or a formula that has been read already. */
import { InputError } from "../../common/errors.js";
import { checkInteger, checkOptions, checkSeed, describeValue } from "../../common/arguments.js";
import { formatCount } from "../../common/format.js";
import { Random } from "../../common/random.js";
import { OptionRangeError } from "../errors.js";
import { Bdd } from "../runtime/bdd.js";
import { type Limits, Manager } from "../runtime/manager.js";
import {
  type Choice,
  CHOICE_OPTIONS,
  choiceOf,
  chosenLiterals,
  diagramAllows,
  minimalConflict,
  namesOf,
} from "./choice.js";
import { type CnfCounts, countFactor, countSolutions } from "./cnf/count.js";
import { Effort } from "./cnf/effort.js";
import { count, trueCounts } from "./dnnf/count.js";
import { type Graph, hasSolution, narrow } from "./dnnf/graph.js";
import { pairwiseSolutions } from "./dnnf/pairwise.js";
import { possibleLiterals } from "./dnnf/possible.js";
import { uniformSolutions } from "./dnnf/samples.js";
import { type Formula, isFileContent, readFormula } from "./read.js";
import { type Solutions, solutionsOfDiagram, solutionsOfSplit } from "./solutions.js";

export interface FormulaSize {
  /** The solutions over all variables. */
  count: bigint;
  /** Of the diagram, or the decisions of all the parts if the formula was split. */
  nodes: number;
  variables: number;
  /** Set if no small diagram was found, and the answer comes from independent parts. */
  split?: true;
}

export interface FeatureOptions extends Choice {
  /** Whether to give `counts` too. */
  counts?: boolean;
}

export interface Features extends FormulaSize {
  /** The names of the core features. Both lists are empty if there is no solution. */
  alwaysTrue: string[];
  /** The names of the dead features. */
  alwaysFalse: string[];
  /** For each name, the solutions in which it is true. */
  counts?: Record<string, bigint>;
}

export interface SampleOptions extends Choice {
  count?: number;
  seed?: number;
  /** In place of `count`: few solutions, in which any two variables take each pair of values that they can. */
  pairwise?: boolean;
}

type Source = string | Uint8Array | Formula;

const MAX_SAMPLED_VALUES = 20_000_000;
const MAX_PAIRWISE_VARIABLES = 20_000;
const MAX_COUNT_DIGITS = 100_000_000;
const CHOICE_EXAMPLE = '{ with: ["a"], without: ["b"] }';

/** Counts the solutions of an expression, over the names that it uses. */
export function countExpression(expression: string, limits: Limits = {}): FormulaSize & { f: Bdd } {
  const f = new Manager(limits).parse(expression);
  return { count: f.count(), nodes: f.nodeCount(), variables: f.manager.variableCount, f };
}

/** Counts the solutions, and gives any projected or weighted count that the file asks for. */
export function countFormula(source: Source, choice: Choice = {}): FormulaSize & CnfCounts {
  checkOptions(choice, CHOICE_OPTIONS, CHOICE_EXAMPLE);
  const { formula, solutions, size } = open(source, choice);
  const { count, ...otherCounts } = countSolutions(solutions, formula);
  return { count, ...size, ...otherCounts };
}

/** Finds the variables that are true in every solution, and those that are true in none. */
export function findFeatures(source: Source, options: FeatureOptions = {}): Features {
  checkOptions(options, ["counts", ...CHOICE_OPTIONS], '{ with: ["a"], counts: true }');
  const { formula, names, solutions, size } = open(source, options);
  const factor = countFactor(formula);
  const total = count(solutions.graph) * factor;
  const possible = possibleLiterals(solutions.graph);
  const features = {
    count: total,
    ...size,
    alwaysTrue: names.filter((_, variable) => total > 0n && !possible[2 * variable + 1]),
    alwaysFalse: names.filter((_, variable) => total > 0n && !possible[2 * variable]),
  };
  if (!options.counts) return features;
  if (names.length * String(total).length > MAX_COUNT_DIGITS) {
    const message = `the variables' counts would pass the limit of ${formatCount(MAX_COUNT_DIGITS)} digits in all`;
    throw new InputError(message, { code: "too-many-counts" });
  }
  const counts = trueCounts(solutions.graph);
  return { ...features, counts: Object.fromEntries(names.map((name, variable) => [name, counts[variable] * factor])) };
}

/**
 * Null if the choice has a solution. Otherwise some of its names that conflict, none of which can be left out.
 * They include those given to `readFormula`, and there are none if the formula itself has no solution.
 */
export function findConflict(source: Source, choice: Choice = {}): Required<Choice> | null {
  checkOptions(choice, CHOICE_OPTIONS, CHOICE_EXAMPLE);
  const { formula, names } = toFormula(source);
  const chosen = chosenLiterals(choice, names);
  const allows = (literals: number[]): boolean =>
    formula.split ? hasSolution(narrow(formula.split, literals)) : diagramAllows(formula.f, literals);
  if (allows(chosen)) return null;
  const { literals, canHold } = formula.builtInChoice ?? { literals: [], canHold: allows };
  return choiceOf(minimalConflict([...literals, ...chosen], canHold), names);
}

/** Uniformly random or pairwise solutions of the formula or its projection, each as the names of its true variables. */
export function sampleFormula(source: Source, options: SampleOptions = {}): string[][] {
  checkOptions(options, ["count", "seed", "pairwise", ...CHOICE_OPTIONS], "{ count: 5, seed: 7 }");
  const { count = 1, seed = 1, pairwise } = options;
  checkInteger("count", count, 1);
  checkSeed(seed);
  if (pairwise && options.count !== undefined) throw new InputError("a pairwise sample takes no count");
  const { formula, names, solutions } = open(source, options);
  const max = Math.floor(MAX_SAMPLED_VALUES / Math.max(1, names.length));
  const limit = `with so many variables, there can be at most ${max} samples`;
  if (count > max) throw new OptionRangeError(limit, "too-many-samples", max);
  if (!hasSolution(solutions.graph)) return [];
  const graph = formula.projection ? solutions.projectedOnto(formula.projection) : solutions.graph;
  const stream = pairwise
    ? pairwiseSolutions(graph, varyingVariables(graph, names), new Random(seed, "pairwise"))
    : uniformSolutions(graph, seed);
  const effort = new Effort({ timeout: formula.timeout }, "the pairwise sample was not found");
  const samples: string[][] = [];
  for (const literals of stream) {
    if (pairwise) effort.checkDeadline();
    if (samples.length === max) throw new InputError(`${limit}, which miss some pairs`, { code: "too-many-samples" });
    const named = Uint32Array.from(literals.filter((literal) => literal % 2 === 0 && literal / 2 < names.length));
    samples.push(Array.from(named.sort(), (literal) => names[literal / 2]));
    if (!pairwise && samples.length === count) break;
  }
  return samples;
}

/** A pair with a core or dead variable is covered as soon as its other literal is. */
function varyingVariables(graph: Graph, names: readonly string[]): number[] {
  const possible = possibleLiterals(graph);
  const varying = [...names.keys()].filter((variable) => possible[2 * variable] && possible[2 * variable + 1]);
  if (varying.length <= MAX_PAIRWISE_VARIABLES) return varying;
  const message = `a pairwise sample can have ${formatCount(MAX_PAIRWISE_VARIABLES)} variables that are not fixed`;
  throw new InputError(`${message}, and this formula has ${formatCount(varying.length)}`, { code: "too-many-samples" });
}

interface Opened {
  formula: Formula;
  names: readonly string[];
  solutions: Solutions;
  size: Omit<FormulaSize, "count">;
}

function toFormula(source: Source): Pick<Opened, "formula" | "names"> {
  const formula = isFileContent(source) ? readFormula(source) : source;
  if (!formula?.split && !(formula?.f instanceof Bdd)) {
    throw new InputError(`give a file's text or bytes, or the result of readFormula, not ${describeValue(source)}`);
  }
  return { formula, names: formula.split ? formula.names : namesOf(formula.f) };
}

function open(source: Source, choice: Choice): Opened {
  const { formula, names } = toFormula(source);
  const literals = chosenLiterals(choice, names);
  const solutions = formula.split
    ? solutionsOfSplit(formula.split, literals)
    : solutionsOfDiagram(formula.f, literals, formula.timeout);
  const size = { nodes: solutions.nodes, variables: names.length, ...(formula.split && { split: true as const }) };
  return { formula, names, solutions, size };
}

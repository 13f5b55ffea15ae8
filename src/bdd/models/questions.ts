/** Counting, features and sampling. Each takes a file's text, or a formula that has been read already. */
import { InputError } from "../../common/errors.js";
import { checkInteger, checkOptions, describeValue } from "../errors.js";
import { Bdd } from "../runtime/bdd.js";
import { type Limits, Manager } from "../runtime/manager.js";
import { type CnfCounts, countCnf, project } from "./cnf/count.js";
import { OptionRangeError } from "./errors.js";
import { type Formula, readFormula } from "./read.js";

export interface FormulaSize {
  /** The solutions over all variables. */
  count: bigint;
  nodes: number;
  variables: number;
}

export interface Features extends FormulaSize {
  /** The names of the core features. Both lists are empty if there is no solution. */
  alwaysTrue: string[];
  /** The names of the dead features. */
  alwaysFalse: string[];
}

export interface SampleOptions {
  count?: number;
  seed?: number;
}

const MAX_SAMPLED_VALUES = 20_000_000;

/** Counts the solutions of an expression, over the names that it uses. */
export function countExpression(expression: string, limits: Limits = {}): FormulaSize & { f: Bdd } {
  const f = new Manager(limits).parse(expression);
  return { count: f.count(), ...sizeOf(f), f };
}

/** Counts the solutions, and gives any projected or weighted count that the file asks for. */
export function countFormula(source: string | Formula): FormulaSize & CnfCounts {
  const { f, projection, weights } = toFormula(source);
  const { count, ...otherCounts } = countCnf(f, { projection, weights });
  return { count, ...sizeOf(f), ...otherCounts };
}

/** Finds the variables that are true in every solution, and those that are true in none. */
export function findFeatures(source: string | Formula): Features {
  const { f } = toFormula(source);
  const count = f.count();
  const trueCounts = f.trueCounts();
  const namesTrueIn = (solutions: bigint): string[] =>
    variablesOf(f)
      .filter((variable) => count > 0n && trueCounts[variable] === solutions)
      .map((variable) => f.manager.nameOf(variable));
  return { count, ...sizeOf(f), alwaysTrue: namesTrueIn(count), alwaysFalse: namesTrueIn(0n) };
}

/** Uniformly random solutions of the formula or its projection, each as the names of its true variables. */
export function sampleFormula(source: string | Formula, options: SampleOptions = {}): string[][] {
  checkOptions(options, ["count", "seed"], "{ count: 5, seed: 7 }");
  const { count = 1, seed } = options;
  checkInteger("count", count, 1);
  const { f, projection } = toFormula(source);
  const max = Math.floor(MAX_SAMPLED_VALUES / Math.max(1, f.manager.variableCount));
  if (count > max) {
    throw new OptionRangeError(`with so many variables, there can be at most ${max} samples`, "too-many-samples", max);
  }
  if (f.isFalse) return [];
  const listed = projection ?? variablesOf(f);
  const samples = f.manager.scope(() => (projection ? project(f, projection) : f).samples(seed));
  return Array.from({ length: count }, () => {
    const values = samples.next().value;
    return listed.filter((variable) => values[variable]).map((variable) => f.manager.nameOf(variable));
  });
}

function toFormula(source: string | Formula): Formula {
  if (typeof source === "string") return readFormula(source);
  if (source?.f instanceof Bdd) return source;
  throw new InputError(`give a file's text as a string, or the result of readFormula, not ${describeValue(source)}`);
}

function sizeOf(f: Bdd): Omit<FormulaSize, "count"> {
  return { nodes: f.nodeCount(), variables: f.manager.variableCount };
}

function variablesOf({ manager }: Bdd): number[] {
  return [...Array(manager.variableCount).keys()];
}

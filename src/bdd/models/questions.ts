/** Counting, features and sampling. Each takes a file's content, or a formula that has been read already. */
import { InputError } from "../../common/errors.js";
import { checkInteger, checkOptions, describeValue } from "../../common/arguments.js";
import { possibleValues } from "../queries/possible-values.js";
import { Bdd } from "../runtime/bdd.js";
import { type Limits, Manager } from "../runtime/manager.js";
import { type Choice, CHOICE_OPTIONS, chosenLiterals, namesOf, narrowDiagram } from "./choice.js";
import { type CnfCounts, countCnf, multiplied, project } from "./cnf/count.js";
import { SplitFormula } from "./cnf/split/split-formula.js";
import { OptionRangeError } from "../errors.js";
import { type Formula, isFileContent, readFormula } from "./read.js";

export interface FormulaSize {
  /** The solutions over all variables. */
  count: bigint;
  /** Of the diagram, or of all the parts if the formula was split. */
  nodes: number;
  variables: number;
  /** Set if no small diagram was found, and the answer comes from independent parts. */
  split?: true;
}

export interface Features extends FormulaSize {
  /** The names of the core features. Both lists are empty if there is no solution. */
  alwaysTrue: string[];
  /** The names of the dead features. */
  alwaysFalse: string[];
}

export interface SampleOptions extends Choice {
  count?: number;
  seed?: number;
}

type Source = string | Uint8Array | Formula;
type Solutions = Bdd | SplitFormula;

const MAX_SAMPLED_VALUES = 20_000_000;
const CHOICE_EXAMPLE = '{ with: ["a"], without: ["b"] }';

/** Counts the solutions of an expression, over the names that it uses. */
export function countExpression(expression: string, limits: Limits = {}): FormulaSize & { f: Bdd } {
  const f = new Manager(limits).parse(expression);
  return { count: f.count(), ...sizeOf(f), f };
}

/** Counts the solutions, and gives any projected or weighted count that the file asks for. */
export function countFormula(source: Source, choice: Choice = {}): FormulaSize & CnfCounts {
  checkOptions(choice, CHOICE_OPTIONS, CHOICE_EXAMPLE);
  return ask(source, choice, (solutions, _names, { projection, weights, multiplier }) => {
    const { count, ...otherCounts } =
      solutions instanceof Bdd
        ? countCnf(solutions, { projection, weights, multiplier })
        : multiplied({ count: solutions.count() }, multiplier);
    return { count, ...sizeOf(solutions), ...otherCounts };
  });
}

/** Finds the variables that are true in every solution, and those that are true in none. */
export function findFeatures(source: Source, choice: Choice = {}): Features {
  checkOptions(choice, CHOICE_OPTIONS, CHOICE_EXAMPLE);
  return ask(source, choice, (solutions, names, { weights, multiplier }) => {
    const { count } = multiplied({ count: solutions.count() }, weights ? undefined : multiplier);
    const { canBeTrue, canBeFalse } =
      solutions instanceof Bdd ? possibleValues(solutions.diagram()) : solutions.possibleValues();
    return {
      count,
      ...sizeOf(solutions),
      alwaysTrue: names.filter((_, variable) => count > 0n && !canBeFalse[variable]),
      alwaysFalse: names.filter((_, variable) => count > 0n && !canBeTrue[variable]),
    };
  });
}

/** Uniformly random solutions of the formula or its projection, each as the names of its true variables. */
export function sampleFormula(source: Source, options: SampleOptions = {}): string[][] {
  checkOptions(options, ["count", "seed", ...CHOICE_OPTIONS], "{ count: 5, seed: 7 }");
  const { count = 1, seed = 1 } = options;
  checkInteger("count", count, 1);
  if (!Number.isFinite(seed)) throw new InputError(`a seed is a number, not ${describeValue(seed)}`);
  return ask(source, options, (solutions, names, { projection }) => {
    const max = Math.floor(MAX_SAMPLED_VALUES / Math.max(1, names.length));
    if (count > max) {
      const message = `with so many variables, there can be at most ${max} samples`;
      throw new OptionRangeError(message, "too-many-samples", max);
    }
    if (solutions.isFalse) return [];
    const listed = projection ?? [...names.keys()];
    const samples = (projection && solutions instanceof Bdd ? project(solutions, projection) : solutions).samples(seed);
    return Array.from({ length: count }, () => {
      const values = samples.next().value;
      return listed.filter((variable) => values[variable]).map((variable) => names[variable]);
    });
  });
}

/** Puts a question to the solutions that agree with the choice, and frees any diagram that was made for it. */
function ask<T>(
  source: Source,
  choice: Choice,
  question: (solutions: Solutions, names: readonly string[], formula: Formula) => T,
): T {
  const formula = toFormula(source);
  const { split } = formula;
  if (split) return question(split.given(chosenLiterals(choice, split.names)), split.names, formula);
  const { f } = formula;
  const names = namesOf(f);
  let answer: T | undefined;
  // The answer is not returned from the scope, which would search all of it for handles.
  f.manager.scope(() => void (answer = question(narrowDiagram(f, chosenLiterals(choice, names)), names, formula)));
  return answer as T;
}

function toFormula(source: Source): Formula {
  if (isFileContent(source)) return readFormula(source);
  if (source?.split instanceof SplitFormula || source?.f instanceof Bdd) return source;
  throw new InputError(`give a file's text or bytes, or the result of readFormula, not ${describeValue(source)}`);
}

function sizeOf(solutions: Solutions): Omit<FormulaSize, "count"> {
  const nodes = solutions.nodeCount();
  if (solutions instanceof Bdd) return { nodes, variables: solutions.manager.variableCount };
  return { nodes, variables: solutions.names.length, split: true };
}

/** A partial choice of features, by name. */
import { InputError, quote } from "../../common/errors.js";
import { describeValue } from "../../common/arguments.js";
import type { Bdd } from "../runtime/bdd.js";
import { diagramOfLiteral } from "./cnf/conjoin.js";
import { literalOf, variableOf } from "./cnf/literals.js";

export interface Choice {
  /** Only the solutions in which these variables are true. */
  with?: readonly string[];
  /** Only the solutions in which these variables are false. */
  without?: readonly string[];
}

export const CHOICE_OPTIONS: (keyof Choice)[] = ["with", "without"];

export function chosenLiterals(choice: Choice, names: readonly string[]): number[] {
  const { with: selected = [], without: deselected = [] } = choice;
  for (const list of [selected, deselected]) {
    if (!Array.isArray(list) || !list.every((name) => typeof name === "string")) {
      throw new InputError(`give a list of names, as in { with: ["a"] }, not ${describeValue(list)}`);
    }
  }
  if (selected.length + deselected.length === 0) return [];
  const variables = new Map(names.map((name, variable) => [name, variable]));
  const literal = (name: string, value: boolean): number => {
    const variable = variables.get(name);
    if (variable === undefined) throw unknownFeature(name, names);
    return literalOf(variable, value);
  };
  return [...selected.map((name) => literal(name, true)), ...deselected.map((name) => literal(name, false))];
}

export function choiceOf(literals: readonly number[], names: readonly string[]): Required<Choice> {
  const named = (sign: number): string[] =>
    literals.filter((literal) => Math.sign(literal) === sign).map((literal) => names[variableOf(literal)]);
  return { with: named(1), without: named(-1) };
}

/**
 * Of literals that cannot all hold, some that cannot either, and of which none can be left out. Junker's QuickXplain
 * halves the candidates, so a small conflict among many choices takes few questions.
 */
export function minimalConflict(literals: readonly number[], canHold: (literals: number[]) => boolean): number[] {
  const needed = (assumed: number[], candidates: number[]): number[] => {
    if (!canHold(assumed)) return [];
    if (candidates.length < 2) return candidates;
    const first = candidates.slice(0, candidates.length >> 1);
    const ofSecond = needed([...assumed, ...first], candidates.slice(first.length));
    return [...needed([...assumed, ...ofSecond], first), ...ofSecond];
  };
  return needed([], [...new Set(literals)]);
}

/** Whether some solution has all these literals. */
export function diagramAllows(f: Bdd, literals: readonly number[]): boolean {
  return f.manager.scope(() => !narrowDiagram(f, literals).isFalse);
}

/** The solutions in which all these literals hold. */
export function narrowDiagram(f: Bdd, literals: readonly number[]): Bdd {
  if (literals.length === 0) return f;
  const { manager } = f;
  const narrow = (): Bdd => f.and(manager.and(literals.map((literal) => diagramOfLiteral(manager, literal))));
  // A configurator asks long after the time that it allowed for reading the model.
  return manager.withoutDeadline(() => manager.scope(narrow));
}

export function namesOf({ manager }: Bdd): string[] {
  return Array.from({ length: manager.variableCount }, (_, variable) => manager.nameOf(variable));
}

function unknownFeature(name: string, names: readonly string[]): InputError {
  const wanted = name.toLowerCase();
  const similar =
    names.find((known) => known.toLowerCase() === wanted) ??
    names.find((known) => known.toLowerCase().includes(wanted));
  const hint = similar === undefined ? "" : `; did you mean ${quote(similar)}?`;
  return new InputError(`there is no feature ${quote(name)} to choose${hint}`, { code: "unknown-feature" });
}

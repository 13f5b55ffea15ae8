/** Variables' names. One that was given none is x0, x1 and so on, by its number. */
import { InputError, quote } from "../../common/errors.js";
import type { Core } from "./core.js";
import { describeValue, isPlainObject, toList } from "../../common/arguments.js";
import { haveSameItems, haveSamePairs, type Pair, RecentLists } from "./recent-lists.js";
import type { Replacement } from "./renamings.js";

/** A variable's number, from 0, or its name. */
export type Variable = number | string;

export class Variables {
  readonly #names = new Map<number, string>();
  readonly #numbers = new Map<string, number>();
  readonly #recentLists = new RecentLists<Variable, number[]>(haveSameItems, (list) => [...list]);
  readonly #recentPairs = new RecentLists<Pair, Replacement[]>(haveSamePairs, (pairs) => pairs.map(([a, b]) => [a, b]));

  constructor(private readonly core: Core) {}

  add(wanted: number | Iterable<string>): number[] {
    const first = this.core.variableCount;
    if (typeof wanted === "string") throw new InputError(`give names in a list, as in [${quote(wanted)}]`);
    const names = typeof wanted === "number" ? [] : toList("names", wanted);
    const seen = new Set<string>();
    for (const name of names) {
      if (typeof name !== "string" || name === "")
        throw new InputError(`a name is some text, not ${describeValue(name)}`);
      if (seen.has(name) || this.find(name) !== undefined) throw new InputError(`the name ${quote(name)} is taken`);
      seen.add(name);
    }
    this.core.addVariables(typeof wanted === "number" ? wanted : names.length);
    names.forEach((name, i) => {
      this.#names.set(first + i, name);
      this.#numbers.set(name, first + i);
    });
    return Array.from({ length: this.core.variableCount - first }, (_, i) => first + i);
  }

  find(name: string): number | undefined {
    const numbered = Number(/^x(\d+)_*$/.exec(name)?.[1]);
    return (
      this.#numbers.get(name) ??
      (numbered < this.core.variableCount && this.nameOf(numbered) === name ? numbered : undefined)
    );
  }

  numberOf(variable: Variable): number {
    if (typeof variable === "object")
      throw new InputError(`give a variable's number or name, not ${describeValue(variable)}`);
    const number = typeof variable === "string" ? this.find(variable) : variable;
    if (number === undefined) throw new InputError(`there is no variable ${describeValue(variable)}`);
    this.core.levelOf(number);
    return number;
  }

  numbersOf(variables: Iterable<Variable>): number[] {
    if (typeof variables === "string") throw new InputError(`give a list of variables, as in [${quote(variables)}]`);
    return toList("variables", variables).map((variable) => this.numberOf(variable));
  }

  /** Like `numbersOf`, but refuses a variable that is listed twice. */
  distinct(variables: Iterable<Variable>): number[] {
    const numbers = this.numbersOf(variables);
    const seen = new Set<number>();
    for (const number of numbers) {
      if (seen.has(number)) throw new InputError(`variable ${this.nameOf(number)} is listed twice`);
      seen.add(number);
    }
    return numbers;
  }

  /** Reads pairs, a Map, or an object whose keys are names. */
  pairs<T>(table: ByVariable<T>, isValue: (value: unknown) => boolean, example: string): [number, T][] {
    const pairs = entriesOf(table);
    if (!pairs.every((pair) => Array.isArray(pair) && isValue(pair[1]))) {
      throw new InputError(`give each variable and its value as a pair, such as [3, ${example}]`);
    }
    return pairs.map(([variable, value]) => [this.numberOf(variable), value]);
  }

  /** Like `pairs`, but refuses a variable that is listed twice. */
  table<T>(table: ByVariable<T>, isValue: (value: unknown) => boolean, example: string): Map<number, T> {
    const pairs = this.pairs(table, isValue, example);
    this.distinct(pairs.map(([variable]) => variable));
    return new Map(pairs);
  }

  /** Like `numbersOf`, but a list that was given recently gives the very same array again. */
  recurringNumbersOf(variables: Iterable<Variable>): readonly number[] {
    const list = Array.isArray(variables) ? (variables as Variable[]) : this.numbersOf(variables);
    return this.#recentLists.get(list, () => this.numbersOf(list));
  }

  /** Refuses a variable that is listed twice. Pairs that were given recently give the very same array again. */
  replacements(table: ByVariable<Variable>): readonly Replacement[] {
    const pairs = Array.isArray(table) ? (table as [Variable, Variable][]) : entriesOf(table);
    return this.#recentPairs.get(pairs, () => {
      const checked = this.table(pairs, (value) => value !== undefined, "4");
      return [...checked].map(([variable, replacement]) => [variable, this.numberOf(replacement)]);
    });
  }

  nameOf(variable: number): string {
    const given = this.#names.get(variable);
    if (given !== undefined) return given;
    let name = `x${variable}`;
    while (this.#numbers.has(name)) name += "_";
    return name;
  }
}

function entriesOf<T>(table: ByVariable<T>): (readonly [Variable, T])[] {
  if (isPlainObject(table) && !(Symbol.iterator in table)) return Object.entries(table as Record<string, T>);
  return toList("[variable, value] pairs", table as Iterable<readonly [Variable, T]>);
}

/** A value for some variables: `[[0, value], ["b", value]]`, a Map, or `{ a: value }`. */
export type ByVariable<T> = Iterable<readonly [variable: Variable, value: T]> | Readonly<Record<string, T>>;

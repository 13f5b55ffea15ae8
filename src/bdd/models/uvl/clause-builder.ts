import { formatCount } from "../../../common/format.js";
import { MAX_FILE_VARIABLES } from "../../formats/lines.js";
import { MAX_CLAUSES, MAX_LITERALS } from "../cnf/cnf.js";
import { literalOf } from "../cnf/literals.js";
import type { Logic } from "./logic.js";
import type { Place } from "./model.js";
import { invalid } from "./tokens.js";

/** The root is selected in every configuration, so its literal serves as the constant. */
export const TRUE = 1;
const FALSE = -TRUE;

/**
 * Collects a model's clauses, within the limits of a CNF file. Each helper variable is defined in both directions, so
 * the features fix its value and it adds no solution.
 */
export class ClauseBuilder implements Logic<number> {
  readonly clauses: number[][] = [];
  /** The line that is being translated, which an error names. */
  place: Place = { line: 1 };
  #literals = 0;
  /** The helper of each disjunction that has one, by its literals. */
  readonly #disjunctions = new Map<string, number>();

  constructor(public variableCount: number) {}

  add(clause: number[]): void {
    this.#literals += clause.length;
    this.#checkLimit(this.clauses.push(clause), MAX_CLAUSES, "clauses");
    this.#checkLimit(this.#literals, MAX_LITERALS, "literals");
  }

  constant(value: boolean): number {
    return value ? TRUE : FALSE;
  }

  variable(variable: number): number {
    return literalOf(variable, true);
  }

  levelOf(variable: number): number {
    return variable;
  }

  not(literal: number): number {
    return -literal;
  }

  ite(condition: number, ifTrue: number, ifFalse: number): number {
    if (ifTrue === ifFalse) return ifTrue;
    return this.or([-this.or([-condition, -ifTrue]), -this.or([condition, -ifFalse])]);
  }

  or(operands: number[]): number {
    if (operands.includes(TRUE)) return TRUE;
    const literals = operands.filter((literal) => literal !== FALSE);
    if (literals.length <= 1) return literals[0] ?? FALSE;
    const key = literals.toSorted((a, b) => a - b).join();
    const known = this.#disjunctions.get(key);
    if (known !== undefined) return known;
    const helper = this.#newHelper();
    this.#disjunctions.set(key, helper);
    this.add([-helper, ...literals]);
    for (const literal of literals) this.add([-literal, helper]);
    return helper;
  }

  /**
   * The sequential counter of Sinz (2005). Literal k − 1 of the result says that at least k of the literals are true, for
   * k up to `limit`. With `forbidMore`, no more than `limit` may be true. It counts one literal at a time, as a diagram
   * does, and so builds several times faster than a tree of counters.
   */
  count(literals: number[], limit: number, forbidMore: boolean): number[] {
    let counter = literals.slice(0, 1);
    for (const literal of literals.slice(1)) {
      const before = counter;
      if (forbidMore && before.length === limit) this.add([-before[limit - 1], -literal]);
      counter = Array.from({ length: Math.min(before.length + 1, limit) }, () => this.#newHelper());
      counter.forEach((reached, index) => {
        // A count is reached if it was already, or if the count below it was and this literal is true.
        const already = before.slice(index, index + 1);
        const below = index > 0 ? [before[index - 1]] : [];
        for (const earlier of already) this.add([-earlier, reached]);
        this.add([...below.map((earlier) => -earlier), -literal, reached]);
        this.add([...already, literal, -reached]);
        for (const earlier of below) this.add([earlier, -reached]);
      });
    }
    return counter;
  }

  #newHelper(): number {
    this.#checkLimit(++this.variableCount, MAX_FILE_VARIABLES, "variables");
    return this.variableCount;
  }

  #checkLimit(count: number, limit: number, noun: string): void {
    if (count > limit)
      throw invalid(this.place, `by this line, the model needs more than ${formatCount(limit)} ${noun}`);
  }
}

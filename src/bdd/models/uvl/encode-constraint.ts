import { quote } from "../../../common/errors.js";
import { literalOf } from "../cnf/literals.js";
import type { ClauseBuilder } from "./clause-builder.js";
import { distribute } from "./distribute.js";
import type { Expression, Reference } from "./model.js";
import { invalid } from "./tokens.js";

/** Turns constraints into clauses: by distribution where that stays small, and otherwise as Tseitin (1968) does. */
export class ConstraintEncoder {
  readonly #features: Map<string, number>;
  /** The helper of each disjunction that has one, by its literals. */
  readonly #helpers = new Map<string, number>();

  constructor(
    private readonly builder: ClauseBuilder,
    names: readonly string[],
  ) {
    this.#features = new Map(names.map((name, feature) => [name, feature]));
  }

  encode(expression: Expression): void {
    if (expression.kind === "&") return expression.operands.forEach((operand) => this.encode(operand));
    const clauses = distribute(expression, (feature) => this.#literalOfFeature(feature));
    for (const clause of clauses ?? [[this.#define(expression)]]) this.builder.add(clause);
  }

  #literalOfFeature(reference: Reference): number {
    const feature = this.#features.get(reference.name);
    if (feature === undefined) throw invalid(reference, `there is no feature ${quote(reference.name)}`);
    return literalOf(feature, true);
  }

  /** A literal that is true exactly where the expression is. */
  #define(expression: Expression): number {
    if (expression.kind === "feature") return this.#literalOfFeature(expression);
    if (expression.kind === "!") return -this.#define(expression.operand);
    const operands = expression.operands.map((operand) => this.#define(operand));
    if (expression.kind === "|") return this.#or(operands);
    if (expression.kind === "&") return this.#and(operands);
    if (expression.kind === "=>") return operands.reduce((a, b) => this.#or([-a, b]));
    return operands.reduce((a, b) => this.#and([this.#or([-a, b]), this.#or([a, -b])]));
  }

  #and(literals: number[]): number {
    return -this.#or(literals.map((literal) => -literal));
  }

  #or(literals: number[]): number {
    const key = literals.toSorted((a, b) => a - b).join();
    const known = this.#helpers.get(key);
    if (known !== undefined) return known;
    const helper = this.builder.newHelper();
    this.#helpers.set(key, helper);
    this.builder.add([-helper, ...literals]);
    for (const literal of literals) this.builder.add([-literal, helper]);
    return helper;
  }
}

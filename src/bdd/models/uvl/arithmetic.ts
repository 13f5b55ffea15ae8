/**
 * Turns a comparison into a sum of whole numbers over features. As in UVL's Java library and its language server, an
 * attribute has its value if its feature is selected, and is 0 otherwise.
 */
import { quote } from "../../../common/errors.js";
import { type Fraction, gcd, lowestTerms, parseFraction } from "../cnf/fraction.js";
import type { Aggregate, AttributeValue, Comparison, Feature, FeatureModel, Place } from "./model.js";
import type { Reference, Relation, Scope, Term } from "./model.js";
import { invalid, unsupported } from "./tokens.js";

/** Says that the constant and the weights of the true variables add up to a number with this relation to 0. */
export interface Sum {
  constant: bigint;
  terms: { variable: number; weight: bigint }[];
  relation: Relation;
  place: Place;
}

/** The sum of the selected features' coefficients. The root is always selected, so its coefficient is the constant. */
type Linear = Map<Feature, Fraction>;

const ROOT = 0;
const ZERO: Fraction = { numerator: 0n, denominator: 1n };
const ONE: Fraction = { numerator: 1n, denominator: 1n };
const MINUS_ONE: Fraction = { numerator: -1n, denominator: 1n };
const MAX_DIGITS = 100;
const TOO_LARGE = 10n ** BigInt(MAX_DIGITS);

export function sumOf(comparison: Comparison, scope: Scope, model: FeatureModel): Sum {
  const { relation, place } = comparison;
  const weights = new Evaluator(model, scope, place).weights(comparison);
  const terms = [...weights].map(([{ name }, weight]) => ({ variable: model.variables.get(name) ?? ROOT, weight }));
  const constant = weights.get(model.features[ROOT]) ?? 0n;
  return {
    constant,
    terms: terms.filter(({ variable, weight }) => variable !== ROOT && weight !== 0n),
    relation,
    place,
  };
}

class Evaluator {
  readonly #root: Feature;

  constructor(
    private readonly model: FeatureModel,
    private readonly scope: Scope,
    private readonly place: Place,
  ) {
    this.#root = model.features[ROOT];
  }

  /** The selected features' weights add up to a positive multiple of left − right. */
  weights({ left, right }: Comparison): Map<Feature, bigint> {
    let difference: Linear;
    if (left.kind === "avg") difference = this.#averageMinus(left, right);
    else if (right.kind === "avg") difference = this.#add(new Map(), this.#averageMinus(right, left), MINUS_ONE);
    else difference = this.#add(this.#evaluate(left), this.#evaluate(right), MINUS_ONE);
    let scale = 1n;
    for (const { denominator } of difference.values())
      scale = this.#checked((scale / gcd(scale, denominator)) * denominator);
    return new Map(
      [...difference].map(([feature, { numerator, denominator }]) => [feature, (numerator * scale) / denominator]),
    );
  }

  #evaluate(term: Term): Linear {
    switch (term.kind) {
      case "number":
        return this.#add(new Map(), new Map([[this.#root, term.value]]), ONE);
      case "reference":
        return new Map([this.#attribute(term)]);
      case "floor":
      case "ceil": {
        const [feature, { numerator, denominator }] = this.#attribute(term.operand);
        const remainder = ((numerator % denominator) + denominator) % denominator;
        const up = term.kind === "ceil" && remainder > 0n ? 1n : 0n;
        return new Map([[feature, { numerator: (numerator - remainder) / denominator + up, denominator: 1n }]]);
      }
      case "sum":
        return this.#values(term);
      case "avg":
        throw unsupported(this.place, "an average can only stand alone, and be compared with a constant");
      case "arithmetic":
        return term.rest.reduce(
          (a, { operator, operand }) => this.#apply(a, operator, this.#evaluate(operand)),
          this.#evaluate(term.first),
        );
    }
  }

  #apply(a: Linear, operator: string, b: Linear): Linear {
    if (operator === "+" || operator === "-") return this.#add(a, b, operator === "+" ? ONE : MINUS_ONE);
    const [constantA, constantB] = [a, b].map((linear) => this.#constantOf(linear));
    if (operator === "*" && constantB) return this.#add(new Map(), a, constantB);
    if (operator === "*" && constantA) return this.#add(new Map(), b, constantA);
    // Two attributes of one feature are 0 together, so their product is like one more attribute.
    const factor = a.size === 1 && b.size === 1 ? b.get([...a.keys()][0]) : undefined;
    if (operator === "*" && factor) return this.#add(new Map(), a, factor);
    if (!constantB)
      throw unsupported(
        this.place,
        `${operator} needs a constant, but this number depends on which features are selected`,
      );
    const { numerator, denominator } = constantB;
    if (numerator === 0n) throw invalid(this.place, "this divides by 0");
    const sign = numerator < 0n ? -1n : 1n;
    return this.#add(new Map(), a, { numerator: sign * denominator, denominator: sign * numerator });
  }

  /** An average is above a constant exactly where the distances from that constant add up to more than 0. */
  #averageMinus(average: Aggregate, other: Term): Linear {
    const constant = this.#constantOf(this.#evaluate(other));
    if (!constant) throw unsupported(this.place, "an average can only stand alone, and be compared with a constant");
    const values = this.#values(average);
    const bringsValue = (feature: Feature): boolean =>
      values.has(feature) ||
      feature.groups.some(({ min, features }) => features.filter((child) => !bringsValue(child)).length < min);
    if (!bringsValue(this.#root)) {
      throw unsupported(
        this.place,
        "the tree allows a configuration with nothing to average, which UVL gives no meaning",
      );
    }
    const count: Linear = new Map([...values.keys()].map((feature) => [feature, MINUS_ONE]));
    return this.#add(values, count, constant);
  }

  /** The values that a sum or an average is over. */
  #values({ operands }: Aggregate): Linear {
    // The Java library puts the attribute first and the language server puts it last, so the names must decide.
    const [first, second] = operands;
    const [firstFeature, secondFeature] = operands.map(({ names }) => this.#feature(names));
    if (second && !firstFeature === !secondFeature) {
      throw invalid(this.place, `exactly one of ${quoteName(first)} and ${quoteName(second)} must be a feature`);
    }
    const attribute = second && firstFeature ? second : first;
    const top = second ? (firstFeature ?? secondFeature) : this.scope.root;
    const values: Linear = new Map();
    const collect = (feature: Feature): void => {
      const value = attributeOf(feature, attribute.names);
      if (value !== undefined) values.set(feature, this.#number(value, feature, attribute.names));
      for (const group of feature.groups) group.features.forEach(collect);
    };
    collect(top ?? this.#root);
    if (values.size === 0) {
      if (!second && firstFeature) throw this.#notAnAttribute(firstFeature);
      throw invalid(
        this.place,
        `no feature from ${quote((top ?? this.#root).name)} down has an attribute ${quoteName(attribute)}`,
      );
    }
    const isLeftOut = (feature: Feature): boolean =>
      !values.has(feature) && attributeOf(feature, attribute.names) !== undefined;
    const outsider = second ? undefined : this.model.features.find(isLeftOut);
    if (outsider) {
      const advice = `name this file's root after ${quoteName(attribute)}, or move the constraint to the main file`;
      throw unsupported(this.place, `UVL's tools disagree on whether ${quote(outsider.name)} counts here; ${advice}`);
    }
    return values;
  }

  #attribute(reference: Reference): [Feature, Fraction] {
    const { names } = reference;
    const named = this.#feature(names);
    if (named) throw this.#notAnAttribute(named);
    const readings: [Feature, Fraction][] = [];
    for (let dot = 1; dot < names.length; dot++) {
      const feature = this.#feature(names.slice(0, dot));
      const value = feature && attributeOf(feature, names.slice(dot));
      if (feature && value !== undefined) readings.push([feature, this.#number(value, feature, names.slice(dot))]);
    }
    if (readings.length === 1) return readings[0];
    throw invalid(
      this.place,
      `there is ${readings.length === 0 ? "no" : "more than one"} attribute ${quoteName(reference)}`,
    );
  }

  #notAnAttribute({ name, type }: Feature): Error {
    if (type === "Boolean")
      return invalid(this.place, `${quote(name)} is a feature, where a number or an attribute is needed`);
    return unsupported(
      this.place,
      `this constrains the value of the ${type} feature ${quote(name)}; only whether it is selected can be read`,
    );
  }

  #feature(names: string[]): Feature | undefined {
    return this.model.features[this.model.variables.get(this.scope.prefix + names.join(".")) ?? -1];
  }

  #number(value: AttributeValue, feature: Feature, names: string[]): Fraction {
    const number = typeof value === "number" ? parseFraction(String(value)) : undefined;
    if (number) return number;
    const name = quote([feature.name, ...names].join("."));
    throw unsupported(
      this.place,
      `${name} must be one number of up to 15 digits, not ${quote(typeof value === "string" ? `'${value}'` : JSON.stringify(value))}`,
    );
  }

  #constantOf(linear: Linear): Fraction | undefined {
    return linear.size > (linear.has(this.#root) ? 1 : 0) ? undefined : (linear.get(this.#root) ?? ZERO);
  }

  /** Adds `factor` times `other` to `sum`, in place. */
  #add(sum: Linear, other: Linear, factor: Fraction): Linear {
    for (const [feature, b] of other) {
      const a = sum.get(feature) ?? ZERO;
      const below = b.denominator * factor.denominator;
      const above = a.numerator * below + b.numerator * factor.numerator * a.denominator;
      const { numerator, denominator } = lowestTerms(above, [a.denominator * below]);
      sum.set(feature, { numerator: this.#checked(numerator), denominator: this.#checked(denominator) });
    }
    return sum;
  }

  #checked(number: bigint): bigint {
    if (-TOO_LARGE < number && number < TOO_LARGE) return number;
    throw invalid(this.place, `this needs numbers of more than ${MAX_DIGITS} digits`);
  }
}

/** Several names lead into nested attributes. */
function attributeOf({ attributes }: Feature, names: string[]): AttributeValue | undefined {
  let value: AttributeValue = attributes;
  for (const name of names) {
    if (typeof value !== "object" || Array.isArray(value) || !Object.hasOwn(value, name)) return undefined;
    value = value[name];
  }
  return value;
}

function quoteName({ names }: Reference): string {
  return quote(names.join("."));
}

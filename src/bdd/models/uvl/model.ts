import type { Fraction } from "../cnf/fraction.js";

/** A feature of a UVL model, with everything below it. The tree is plain data, which JSON can hold. */
export interface Feature {
  /** As in answers and choices. An imported feature has its import's alias in front, as in "engine.Turbo". */
  name: string;
  /** Whatever the type, a configuration only says whether the feature is selected. */
  type: "Boolean" | "Integer" | "Real" | "String";
  /** Whether its attribute `abstract` is true. */
  abstract: boolean;
  /** An attribute that has no value is true. Constraints are left out. */
  attributes: Attributes;
  groups: FeatureGroup[];
}

/** Each feature of a group needs the parent, and the parent needs from `min` to `max` of them. */
export interface FeatureGroup {
  /** A group such as [1..2] has the kind "cardinality". */
  kind: "mandatory" | "optional" | "or" | "alternative" | "cardinality";
  min: number;
  /** Where the file sets no maximum, it is the number of features. */
  max: number;
  features: Feature[];
}

export type AttributeValue = boolean | number | string | AttributeValue[] | Attributes;

export interface Attributes {
  [name: string]: AttributeValue;
}

/**
 * Supplies a file that a UVL model imports, or undefined if there is none. The path starts at the main model's folder,
 * as in "parts/engine.uvl", and never leads out of it.
 */
export type ReadImport = (path: string) => string | Uint8Array | undefined;

/** A model with its imports put in place. */
export interface FeatureModel {
  /** In the order of the text, so the root is first. A feature's index here is its variable. */
  features: Feature[];
  /** Each feature's index, by its name. */
  variables: Map<string, number>;
  /** Where each feature is declared. */
  places: Place[];
  groups: { place: Place; parent: Feature; group: FeatureGroup }[];
  constraints: Constraint[];
  warnings: string[];
}

export interface Place {
  line: number;
  /** The path of an imported file. The main file has none. */
  file?: string;
}

export interface Constraint {
  place: Place;
  expression: Expression;
  scope: Scope;
}

/** One use of a file. A file that is imported twice has two scopes. */
export interface Scope {
  /** The aliases that lead to the file, as in "car.engine.". They go before each name in it. */
  prefix: string;
  root?: Feature;
}

/** A run such as a & b & c is one expression, so only brackets make an expression deep. */
export type Expression = Atom | { kind: "!"; operand: Expression } | { kind: Operator; operands: Expression[] };

/** All associate to the left. */
export type Operator = "&" | "|" | "=>" | "<=>";

export type Atom = Reference | Comparison;

/** A feature or an attribute, as the names between its dots. */
export interface Reference {
  kind: "reference";
  names: string[];
  place: Place;
}

export interface Comparison {
  kind: "comparison";
  relation: Relation;
  left: Term;
  right: Term;
  place: Place;
}

export type Relation = "<" | "<=" | "==" | "!=" | ">=" | ">";

export type Term =
  | Reference
  | Aggregate
  | { kind: "number"; value: Fraction }
  | { kind: "floor" | "ceil"; operand: Reference }
  | { kind: "arithmetic"; first: Term; rest: { operator: string; operand: Term }[] };

export interface Aggregate {
  kind: "sum" | "avg";
  /** An attribute, and perhaps the feature at the top of the part of the tree that counts. */
  operands: Reference[];
}

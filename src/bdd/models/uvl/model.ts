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

/** A Boolean feature model, as its file describes it. */
export interface FeatureModel {
  /** The features in the file's order, so the root is first. Elsewhere a feature is its index here. */
  names: string[];
  groups: Group[];
  constraints: { line: number; expression: Expression }[];
}

/** A child needs its parent, and the parent needs from `min` to `max` of the children. */
export interface Group {
  line: number;
  parent: number;
  children: number[];
  /** A mandatory group needs all of its children. */
  min: number | "all";
  max: number;
}

/** A run such as a & b & c is one expression, so only brackets make an expression deep. */
export type Expression = Reference | { kind: "!"; operand: Expression } | { kind: Operator; operands: Expression[] };

export interface Reference {
  kind: "feature";
  name: string;
  line: number;
}

/** All associate to the left. */
export type Operator = "&" | "|" | "=>" | "<=>";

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

/** One top event and all that it depends on, free of any file format. */
export interface FaultTree {
  top: string;
  /** The basic events' names. */
  events: string[];
  /** Each comes after its inputs, and the top event is last. */
  nodes: TreeNode[];
}

export const CONNECTIVES = [
  "and",
  "or",
  "not",
  "xor",
  "iff",
  "nand",
  "nor",
  "imply",
  "atleast",
  "cardinality",
] as const;

export interface Gate {
  kind: (typeof CONNECTIVES)[number];
  /** Indices of earlier nodes. */
  inputs: number[];
  /** How many inputs must be true, for `atleast` and `cardinality`. */
  min: number;
  max: number;
}

export type TreeNode = Gate | { kind: "event"; event: number } | { kind: "constant"; value: boolean };

export function inputsOf(node: TreeNode): readonly number[] {
  return "inputs" in node ? node.inputs : [];
}

/**
 * A circuit, whatever file it came from. Signals are numbered as in binary AIGER: 0 is the constant false, then come
 * the inputs, the latches and the gates. A gate's operands have lower numbers than the gate.
 */
export interface Circuit {
  /** The inputs' names. */
  inputs: string[];
  latches: Latch[];
  gates: Gate[];
  outputs: Port[];
  /** Each is true in states that should never be reached. */
  badStates: Port[];
  /** Each is assumed to be true at every step. */
  constraints: Port[];
}

/** Twice a signal's number, plus 1 for its negation. */
export type Literal = number;

export interface Port {
  name: string;
  literal: Literal;
}

export interface Latch {
  name: string;
  next: Literal;
  /** Null if it may start with either value. */
  reset: boolean | null;
}

export interface LogicGate {
  operation: "and" | "or" | "xor";
  operands: Literal[];
  negated: boolean;
}

export interface LookupTable {
  operation: "table";
  operands: Literal[];
  /** The value for each row. The first operand is the lowest bit of a row's number. */
  table: boolean[];
}

export type Gate = LogicGate | LookupTable;

export const FALSE_LITERAL = 0;
export const TRUE_LITERAL = 1;
export const FIRST_INPUT = 1;

export function literalOf(signal: number): Literal {
  return 2 * signal;
}

export function signalOf(literal: Literal): number {
  return literal >>> 1;
}

export function isNegated(literal: Literal): boolean {
  return (literal & 1) === 1;
}

export function negate(literal: Literal): Literal {
  return literal ^ 1;
}

/** The literal with its signal replaced by another literal. */
export function substitute(literal: Literal, replacements: ArrayLike<Literal>): Literal {
  const replacement = replacements[signalOf(literal)];
  return isNegated(literal) ? negate(replacement) : replacement;
}

export function firstLatch(circuit: Circuit): number {
  return FIRST_INPUT + circuit.inputs.length;
}

export function firstGate(circuit: Circuit): number {
  return firstLatch(circuit) + circuit.latches.length;
}

export function signalCount(circuit: Circuit): number {
  return firstGate(circuit) + circuit.gates.length;
}

/** Undefined for the constant, an input or a latch. */
export function gateOf(circuit: Circuit, signal: number): Gate | undefined {
  const index = signal - firstGate(circuit);
  return index >= 0 ? circuit.gates[index] : undefined;
}

export function literalsOf(ports: readonly Port[]): Literal[] {
  return ports.map(({ literal }) => literal);
}

/** Combines a lookup table's rows into its value, one operand at a time. */
export function foldTable<T>(rows: T[], operands: T[], ifThenElse: (condition: T, whenTrue: T, whenFalse: T) => T): T {
  let values = rows;
  for (const operand of operands) {
    const before = values;
    values = Array.from({ length: before.length / 2 }, (_, i) => ifThenElse(operand, before[2 * i + 1], before[2 * i]));
  }
  return values[0];
}

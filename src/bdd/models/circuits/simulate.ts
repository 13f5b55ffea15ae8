/** Simulation of 32 assignments at once, one in each bit of a word. */
import type { Random } from "../../../common/random.js";
import {
  type Circuit,
  FIRST_INPUT,
  firstGate,
  foldTable,
  type Gate,
  isNegated,
  type Literal,
  signalCount,
  signalOf,
} from "./circuit.js";

/** An assignment to the inputs, and the position of an output that it makes true. */
export interface TrueOutput {
  inputs: boolean[];
  output: number;
}

const ROUNDS = 32;
const ALL_ONES = ~0;

/** Tries random inputs on a circuit without latches. Null proves nothing. */
export function findTrueOutputBySimulation(circuit: Circuit, random: Random): TrueOutput | null {
  const words = new Int32Array(signalCount(circuit));
  const wordOf = (literal: Literal): number =>
    isNegated(literal) ? ~words[signalOf(literal)] : words[signalOf(literal)];
  const first = firstGate(circuit);
  for (let round = 0; round < ROUNDS; round++) {
    for (let signal = FIRST_INPUT; signal < first; signal++) words[signal] = random.uint32();
    circuit.gates.forEach((gate, i) => (words[first + i] = evaluate(gate, gate.operands.map(wordOf))));
    const output = circuit.outputs.findIndex(({ literal }) => wordOf(literal) !== 0);
    if (output < 0) continue;
    const word = wordOf(circuit.outputs[output].literal);
    const lowestBit = word & -word;
    return { inputs: circuit.inputs.map((_, i) => (words[FIRST_INPUT + i] & lowestBit) !== 0), output };
  }
  return null;
}

function evaluate(gate: Gate, operands: number[]): number {
  if (gate.operation === "table") {
    const rows = gate.table.map((value) => (value ? ALL_ONES : 0));
    return foldTable(
      rows,
      operands,
      (condition, whenTrue, whenFalse) => (condition & whenTrue) | (~condition & whenFalse),
    );
  }
  const negation = gate.negated ? ALL_ONES : 0;
  switch (gate.operation) {
    case "and":
      return negation ^ operands.reduce((a, b) => a & b, ALL_ONES);
    case "or":
      return negation ^ operands.reduce((a, b) => a | b, 0);
    case "xor":
      return negation ^ operands.reduce((a, b) => a ^ b, 0);
  }
}

/** Circuits that are made from other circuits. */
import {
  type Circuit,
  FALSE_LITERAL,
  FIRST_INPUT,
  firstLatch,
  type Gate,
  type Latch,
  type Literal,
  literalOf,
  negate,
  signalCount,
  substitute,
} from "./circuit.js";

/** The logic between the latches: each latch becomes a last input, and its next value a last output. */
export function cutLatches(circuit: Circuit): Circuit {
  const { inputs, latches, outputs } = circuit;
  return {
    ...circuit,
    inputs: [...inputs, ...latches.map(({ name }) => name)],
    latches: [],
    outputs: [...outputs, ...latches.map(({ name, next }) => ({ name, literal: next }))],
  };
}

/**
 * The miter of two circuits: both read the same inputs, and each output is true where theirs differ at that position.
 * Those are its bad states too. Gates with the same operands are merged, so logic that both share needs no diagram.
 */
export function miterOf(first: Circuit, second: Circuit): Circuit {
  const miter: Circuit = {
    inputs: first.inputs,
    latches: [...first.latches, ...second.latches],
    gates: [],
    outputs: [],
    badStates: [],
    constraints: [],
  };
  const addGate = structuralHasher(miter);
  const copy = (circuit: Circuit, latchesFrom: number): { outputs: Literal[]; latches: Latch[] } => {
    const literals = [
      FALSE_LITERAL,
      ...circuit.inputs.map((_, i) => literalOf(FIRST_INPUT + i)),
      ...circuit.latches.map((_, i) => literalOf(latchesFrom + i)),
    ];
    for (const gate of circuit.gates) {
      literals.push(addGate({ ...gate, operands: gate.operands.map((operand) => substitute(operand, literals)) }));
    }
    return {
      outputs: circuit.outputs.map(({ literal }) => substitute(literal, literals)),
      latches: circuit.latches.map((latch) => ({ ...latch, next: substitute(latch.next, literals) })),
    };
  };
  const left = copy(first, firstLatch(miter));
  const right = copy(second, firstLatch(miter) + first.latches.length);
  const outputs = first.outputs.map(({ name }, i) => {
    const operands = [left.outputs[i], right.outputs[i]];
    if (operands[0] === operands[1]) return { name, literal: FALSE_LITERAL };
    return { name, literal: addGate({ operation: "xor", operands, negated: false }) };
  });
  return { ...miter, latches: [...left.latches, ...right.latches], outputs, badStates: outputs };
}

/** Returns a function that adds a gate to the circuit, unless it has an equal one, and gives the gate's literal. */
function structuralHasher(circuit: Circuit): (gate: Gate) => Literal {
  const literalByKey = new Map<string, Literal>();
  const findOrAdd = (key: string, gate: Gate): Literal => {
    const known = literalByKey.get(key);
    if (known !== undefined) return known;
    const literal = literalOf(signalCount(circuit));
    literalByKey.set(key, literal);
    circuit.gates.push(gate);
    return literal;
  };
  const addGate = (gate: Gate): Literal => {
    if (gate.operation === "table")
      return findOrAdd(`${gate.table.map(Number).join("")} ${gate.operands.join()}`, gate);
    const { operation, operands, negated } = gate;
    if (negated) return negate(addGate({ operation, operands, negated: false }));
    if (operands.length === 1) return operands[0];
    if (operation === "or") return addGate({ operation: "and", operands: operands.map(negate), negated: true });
    return findOrAdd(`${operation} ${operands.toSorted((a, b) => a - b).join()}`, gate);
  };
  return addGate;
}

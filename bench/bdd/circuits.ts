/** Builds the outputs of a combinational circuit in the .bench format, and of many small adders. */
import { firstGate, gateOf, literalsOf, signalOf } from "../../src/bdd/models/circuits/circuit.js";
import { readCircuit } from "../../src/bdd/models/circuits/read.js";
import { countUses, depthFirstCones } from "../../src/bdd/models/circuits/traverse.js";
import { Script, type Slot } from "./script.js";

/** Inputs are ordered, and gates built, depth first from the outputs. A gate is freed after its last use. */
export function circuit(text: string, autoSift: boolean): Script {
  const parsed = readCircuit(text);
  const outputs = literalsOf(parsed.outputs);
  const order = depthFirstCones(parsed, outputs).flat();
  const usesLeft = countUses(parsed, outputs, order);

  const inputs = order.filter((signal) => signal < firstGate(parsed));
  const script = new Script(inputs.length);
  if (autoSift) script.startAutoSift();
  const slots = new Map(inputs.map((signal, variable) => [signal, script.variable(variable)]));
  const slotOf = (signal: number): Slot => slots.get(signal) as Slot;
  for (const signal of order) {
    const gate = gateOf(parsed, signal);
    if (!gate) continue;
    if (gate.operation === "table") throw new Error("a script has no operation for a LUT");
    let result = gate.operation === "and" ? script.true : script.false;
    // In a .bench file, only a gate negates, and never an operand or an output.
    for (const operand of gate.operands.map(signalOf)) {
      const before = result;
      result = script.apply(gate.operation, before, slotOf(operand));
      script.free(before);
      usesLeft[operand]--;
      if (usesLeft[operand] === 0) script.free(slotOf(operand));
    }
    slots.set(signal, gate.negated ? script.not(result) : result);
    if (gate.negated) script.free(result);
  }
  for (const output of outputs) script.report(slotOf(signalOf(output)));
  return script;
}

/** Each adder sums two words of four bits, taken from 24 variables. No diagram has more than a few dozen nodes. */
export function smallAdders(count: number): Script {
  const script = new Script(24);
  let seed = 1;
  const anyVariable = (): Slot => {
    seed = (seed * 48_271) % 2_147_483_647;
    return script.variable(seed % 24);
  };
  for (let adder = 0; adder < count; adder++) {
    let carry = script.false;
    for (let bit = 0; bit < 4; bit++) {
      const [a, b] = [anyVariable(), anyVariable()];
      const differs = script.apply("xor", a, b);
      script.free(script.apply("xor", differs, carry));
      carry = script.merge("or", script.apply("and", a, b), script.merge("and", differs, carry));
    }
    if (adder % 10_000 === 0) script.report(carry);
    else script.free(carry);
  }
  return script;
}

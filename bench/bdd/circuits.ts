/** Builds the outputs of a combinational circuit in the .bench format, and of many small adders. */
import { Script, type Slot } from "./script.js";

const OPERATIONS: Record<string, "and" | "or" | "xor"> = {
  and: "and",
  nand: "and",
  or: "or",
  nor: "or",
  xor: "xor",
  xnor: "xor",
};
const NEGATING = ["nand", "nor", "xnor", "not"];

/** Inputs are ordered, and gates built, depth first from the outputs. A gate is freed after its last use. */
export function circuit(text: string, autoSift: boolean): Script {
  const outputs = [...text.matchAll(/^OUTPUT\((.+?)\)/gm)].map((match) => match[1]);
  const gates = new Map(
    [...text.matchAll(/^\s*(\S+) *= *(\w+)\((.+)\)/gm)].map(([, name, kind, operands]) => [
      name,
      { kind: kind.toLowerCase(), operands: operands.split(",").map((operand) => operand.trim()) },
    ]),
  );
  const order: string[] = [];
  const usesLeft = new Map<string, number>();
  const visit = (name: string): void => {
    const uses = usesLeft.get(name) ?? 0;
    usesLeft.set(name, uses + 1);
    if (uses > 0) return;
    gates.get(name)?.operands.forEach(visit);
    order.push(name);
  };
  outputs.forEach(visit);

  const inputs = order.filter((name) => !gates.has(name));
  const script = new Script(inputs.length);
  if (autoSift) script.startAutoSift();
  const slots = new Map(inputs.map((name, variable) => [name, script.variable(variable)]));
  const slotOf = (name: string): Slot => slots.get(name) as Slot;
  for (const name of order) {
    const gate = gates.get(name);
    if (!gate) continue;
    const operation = OPERATIONS[gate.kind] ?? "and";
    let result = operation === "and" ? script.true : script.false;
    for (const operand of gate.operands) {
      const before = result;
      result = script.apply(operation, before, slotOf(operand));
      script.free(before);
      usesLeft.set(operand, (usesLeft.get(operand) as number) - 1);
      if (usesLeft.get(operand) === 0) script.free(slotOf(operand));
    }
    slots.set(name, NEGATING.includes(gate.kind) ? script.not(result) : result);
    if (NEGATING.includes(gate.kind)) script.free(result);
  }
  for (const name of outputs) script.report(slotOf(name));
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

/** Builds the outputs of combinational circuits, which come from files or are generated. */
import { firstGate, gateOf, literalsOf, signalOf } from "../../src/bdd/models/circuits/circuit.js";
import { readCircuit } from "../../src/bdd/models/circuits/read.js";
import { countUses, depthFirstCones } from "../../src/bdd/models/circuits/traverse.js";
import { range, Script, seededIntegers, type Slot } from "./script.js";

export interface BuildOptions {
  gates: "depth-first" | "by-level";
  inputs: "depth-first" | "as-declared";
  autoSift: boolean;
}

/** `text` is in the .bench format. A gate is freed after its last use. */
export function circuit(text: string, options: BuildOptions): Script {
  const parsed = readCircuit(text);
  const outputs = literalsOf(parsed.outputs);
  const order = depthFirstCones(parsed, outputs).flat();
  const usesLeft = countUses(parsed, outputs, order);
  const inputs = order.filter((signal) => signal < firstGate(parsed));
  if (options.inputs === "as-declared") inputs.sort((a, b) => a - b);
  if (options.gates === "by-level") {
    const levels: number[] = [];
    for (const signal of order) {
      const operands = gateOf(parsed, signal)?.operands ?? [];
      levels[signal] = 1 + Math.max(0, ...operands.map((operand) => levels[signalOf(operand)]));
    }
    order.sort((a, b) => levels[a] - levels[b]);
  }

  const script = new Script(inputs.length);
  if (options.autoSift) script.startAutoSift();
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

/** Writes a circuit in the .bench format. A wire is its name. */
export class Netlist {
  readonly #lines: string[] = [];

  inputs(count: number): string[] {
    return range(count).map(() => {
      const wire = `w${this.#lines.length}`;
      this.#lines.push(`INPUT(${wire})`);
      return wire;
    });
  }

  gate(type: string, ...operands: string[]): string {
    const wire = `w${this.#lines.length}`;
    this.#lines.push(`${wire} = ${type}(${operands.join(", ")})`);
    return wire;
  }

  /** A ripple-carry adder. Words have their lowest bit first, and `a` is no longer than `b`. */
  add(a: string[], b: string[]): string[] {
    const sum = [this.gate("XOR", a[0], b[0])];
    let carry = this.gate("AND", a[0], b[0]);
    for (let bit = 1; bit < b.length; bit++) {
      const differs = bit < a.length ? this.gate("XOR", a[bit], b[bit]) : b[bit];
      sum.push(this.gate("XOR", differs, carry));
      carry = this.gate("AND", differs, carry);
      if (bit < a.length) carry = this.gate("OR", carry, this.gate("AND", a[bit], b[bit]));
    }
    return [...sum, carry];
  }

  toText(outputs: string[]): string {
    return [...this.#lines, ...outputs.map((wire) => `OUTPUT(${wire})`)].join("\n");
  }
}

/** An array multiplier, whose two words have `inputs` bits between them. */
export function multiplier(inputs: number): string {
  const netlist = new Netlist();
  const [a, b] = [netlist.inputs(Math.ceil(inputs / 2)), netlist.inputs(Math.floor(inputs / 2))];
  const [first, ...rows] = b.map((factor) => a.map((bit) => netlist.gate("AND", bit, factor)));
  return netlist.toText(
    rows.reduce((sum, row, i) => [...sum.slice(0, i + 1), ...netlist.add(sum.slice(i + 1), row)], first),
  );
}

/** The sum of three words. Each word is declared whole, which is the worst order. */
export function threeWordAdder(width: number): string {
  const netlist = new Netlist();
  const [a, b, c] = range(3).map(() => netlist.inputs(width));
  return netlist.toText(netlist.add(c, netlist.add(a, b)));
}

/** Layers of random gates, each of which reads wires near it. The inputs are declared in a shuffled order. */
export function randomLogic(width: number): string {
  const netlist = new Netlist();
  const random = seededIntegers();
  const declared = netlist.inputs(width);
  let wires = range(width).map(() => declared.splice(random(declared.length), 1)[0]);
  for (let layer = 0; layer < 9; layer++) {
    wires = wires.map((wire, i, above) =>
      netlist.gate(["NAND", "NOR", "XOR"][random(3)], wire, above[(i + 1 + random(4)) % width]),
    );
  }
  return netlist.toText(wires);
}

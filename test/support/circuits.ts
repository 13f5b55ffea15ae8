/**
 * Random circuits, their files, and a plain simulator. A design names its signals, and an operand is a name, perhaps
 * after "!", or "0" or "1". Nothing here uses the library.
 */
import fc from "fast-check";
import { expect } from "vitest";

const parity = (values) => values.filter(Boolean).length % 2 === 1;
const MEANINGS = {
  AND: (values) => values.every(Boolean),
  NAND: (values) => !values.every(Boolean),
  OR: (values) => values.some(Boolean),
  NOR: (values) => !values.some(Boolean),
  XOR: parity,
  XNOR: (values) => !parity(values),
  NOT: ([value]) => !value,
  BUFF: ([value]) => value,
  LUT: (values, table) => ((table >> values.reduce((row, value, i) => row + (Number(value) << i), 0)) & 1) === 1,
};
/** Each of the library's operations, plain and negated. */
const TYPES = { and: ["AND", "NAND"], or: ["OR", "NOR"], xor: ["XOR", "XNOR"], table: ["LUT"] };

const names = (prefix, count) => Array.from({ length: count }, (_, i) => `${prefix}${i}`);

/** A design of .bench gates, or for AIGER one of AND gates with negations, resets and constraints. */
export function anyDesign({ aiger, inputs = 3, maxLatches = 0, outputs = 2, plain = false }) {
  const sizes = fc.record({ latches: fc.integer({ min: 0, max: maxLatches }), gates: fc.integer({ min: 4, max: 16 }) });
  return sizes.chain((size) => {
    const leaves = [...names("x", inputs), ...names("q", size.latches)];
    const operandBelow = (gate) => {
      const signals = [...leaves, ...names("g", gate)];
      return fc.constantFrom(...(aiger ? [...signals, ...signals.map((name) => `!${name}`), "0", "1"] : signals));
    };
    const gate = (name, i) =>
      fc
        .record({
          type: aiger ? fc.constant("AND") : fc.constantFrom(...Object.keys(MEANINGS)),
          operands: fc.array(operandBelow(i), aiger ? { minLength: 2, maxLength: 2 } : { minLength: 1, maxLength: 4 }),
          table: fc.nat(0xffff),
        })
        .map(({ type, operands, table }) => ({
          name,
          type,
          operands: ["NOT", "BUFF"].includes(type) ? operands.slice(0, 1) : operands,
          table: table % 2 ** (2 ** operands.length),
        }));
    const any = operandBelow(size.gates);
    const reset = fc.constantFrom(false, true, ...(aiger && !plain ? [null] : []));
    return fc.record({
      inputs: fc.constant(names("x", inputs)),
      latches: fc.tuple(
        ...names("q", size.latches).map((name) => fc.record({ name: fc.constant(name), next: any, reset })),
      ),
      gates: fc.tuple(...names("g", size.gates).map(gate)),
      outputs: fc.array(any, { minLength: outputs, maxLength: outputs }),
      constraints: fc.array(any, { maxLength: aiger && !plain ? 1 : 0 }),
    });
  });
}

/** The gates are written last first, so that each is used before it is defined. */
export function toBench({ inputs, latches, gates, outputs }) {
  const typeText = ({ type, table }) => (type === "LUT" ? `LUT 0x${table.toString(16)} ` : type);
  return [
    ...inputs.map((name) => `INPUT(${name})`),
    ...outputs.map((name) => `OUTPUT(${name})`),
    ...latches.map(({ name, next, reset }) => `${name} = ${reset ? "DFF1" : "DFF"}(${next})`),
    ...gates.toReversed().map((gate) => `${gate.name} = ${typeText(gate)}(${gate.operands.join(", ")})`),
    "",
  ].join("\n");
}

/** The outputs are written as bad states. In ASCII, the gates are unsorted and the variables have gaps. */
export function toAiger({ inputs, latches, gates, outputs, constraints }, binary) {
  const signals = [...inputs, ...[...latches, ...gates].map(({ name }) => name)];
  const stride = binary ? 1 : 3;
  const literal = (operand) => {
    if (operand.startsWith("!")) return literal(operand.slice(1)) + 1;
    return /^[01]$/.test(operand) ? Number(operand) : 2 * stride * (signals.indexOf(operand) + 1);
  };
  const counts = [
    stride * signals.length,
    inputs.length,
    latches.length,
    0,
    gates.length,
    outputs.length,
    constraints.length,
  ];
  const latchLine = ({ name, next, reset }) =>
    [literal(name), literal(next), reset === null ? literal(name) : Number(reset)].slice(binary ? 1 : 0).join(" ");
  const lines = [
    `${binary ? "aig" : "aag"} ${counts.join(" ")}`,
    ...(binary ? [] : inputs.map(literal)),
    ...latches.map(latchLine),
    ...[...outputs, ...constraints].map(literal),
    ...(binary ? [] : gates.toReversed().map(({ name, operands }) => [name, ...operands].map(literal).join(" "))),
  ];
  const encode = (delta) => (delta < 128 ? [delta] : [128 + (delta % 128), ...encode(delta >> 7)]);
  const gateBytes = ({ name, operands }) => {
    const [larger, smaller] = operands.map(literal).sort((a, b) => b - a);
    return [...encode(literal(name) - larger), ...encode(larger - smaller)];
  };
  return Buffer.concat([Buffer.from(`${lines.join("\n")}\n`), Buffer.from(binary ? gates.flatMap(gateBytes) : [])]);
}

/** The design of a circuit that the library has read, for files that have no other. Its outputs are these ports. */
export function designOf(circuit, ports = circuit.outputs) {
  const operand = (literal) => (literal < 2 ? String(literal) : `${literal % 2 ? "!" : ""}s${literal >> 1}`);
  let count = 0;
  const nextName = () => `s${++count}`;
  return {
    inputs: circuit.inputs.map(nextName),
    latches: circuit.latches.map(({ next, reset }) => ({ name: nextName(), next: operand(next), reset })),
    gates: circuit.gates.map(({ operation, operands, negated, table = [] }) => ({
      name: nextName(),
      type: TYPES[operation][negated ? 1 : 0],
      table: table.reduce((bits, value, row) => bits + (Number(value) << row), 0),
      operands: operands.map(operand),
    })),
    outputs: ports.map(({ literal }) => operand(literal)),
    constraints: circuit.constraints.map(({ literal }) => operand(literal)),
  };
}

export function simulate(design, inputs, state = []) {
  const values = new Map([
    ["0", false],
    ["1", true],
  ]);
  design.inputs.forEach((name, i) => values.set(name, inputs[i]));
  design.latches.forEach(({ name }, i) => values.set(name, state[i]));
  const valueOf = (operand) => (operand.startsWith("!") ? !values.get(operand.slice(1)) : values.get(operand));
  for (const { name, type, operands, table } of design.gates)
    values.set(name, MEANINGS[type](operands.map(valueOf), table));
  return {
    outputs: design.outputs.map(valueOf),
    next: design.latches.map(({ next }) => valueOf(next)),
    allowed: design.constraints.every(valueOf),
  };
}

export function assignments(count) {
  return Array.from({ length: 2 ** count }, (_, row) =>
    Array.from({ length: count }, (_, i) => ((row >> i) & 1) === 1),
  );
}

export function isResetState({ latches }, state) {
  return latches.every(({ reset }, i) => reset === null || reset === state[i]);
}

/** Checks that a trace starts at a reset, obeys the gates and the constraints, and ends with this output true. */
export function expectTrace(design, trace, output) {
  expect(isResetState(design, trace[0].latches)).toBe(true);
  trace.forEach(({ inputs, latches }, step) => {
    const { outputs, next, allowed } = simulate(design, inputs, latches);
    expect(allowed).toBe(true);
    if (step + 1 < trace.length) expect(trace[step + 1].latches).toEqual(next);
    else expect(outputs[output]).toBe(true);
  });
}

/** Checks that two designs, run from their resets, differ where a result of `checkEquivalence` says. */
export function expectDifference(designs, { earlierInputs, counterexample, differingOutput }) {
  const [first, second] = designs.map((design) => {
    let state = design.latches.map(({ reset }) => reset);
    for (const inputs of earlierInputs) state = simulate(design, inputs, state).next;
    return simulate(design, counterexample, state).outputs[differingOutput];
  });
  expect([first, second].sort()).toEqual([false, true]);
}

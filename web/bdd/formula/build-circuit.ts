import { InputError } from "../../../src/bdd/index.js";
import { readCircuit } from "../../../src/bdd/models/index.js";
import { CircuitDiagrams, cutLatches, isAiger } from "../../../src/bdd/models/internal.js";
import { type Built, checkVariables, LIMITS } from "./built.js";
import type { DecodedFile } from "./decode-file.js";

const BENCH_PORT = /^[ \t]*(INPUT|OUTPUT)[ \t]*\(/im;

/** The name marks a circuit that is too damaged to recognise, so that the message is the circuit reader's. */
export function isCircuit({ name, text }: DecodedFile): boolean {
  return isAiger(text) || BENCH_PORT.test(text) || /\.(aag|aig|bench)(\.gz)?$/i.test(name);
}

/** One output, bad state or latch's next value, as a function of all inputs and latches. */
export function buildCircuit({ bytes }: DecodedFile, chosen = 0): Built {
  const warnings: string[] = [];
  const circuit = readCircuit(bytes, { onWarning: (warning) => warnings.push(warning) });
  // In an AIGER file with only outputs or only bad states, the reader gives the same list as both.
  const outputLiterals = new Set(circuit.outputs.map(({ literal }) => literal));
  const badStates = circuit.badStates.filter(({ literal }) => !outputLiterals.has(literal));
  const ports = [
    ...circuit.outputs,
    ...badStates.map(({ name, literal }) => ({ name: `${name} (bad state)`, literal })),
    ...circuit.latches.map(({ name, next }) => ({ name: `${name} (next value)`, literal: next })),
  ];
  if (!ports[chosen]) throw new InputError("the circuit has no output");
  const logic = cutLatches(circuit);
  checkVariables(logic.inputs.length);
  const roots = [ports[chosen].literal];
  const diagrams = new CircuitDiagrams(logic, roots, LIMITS);
  const [f] = diagrams.build(roots);
  // From here on, the order is the user's to choose.
  f.manager.autoSift = false;
  const names = new Array<string>(logic.inputs.length);
  diagrams.inputVariables.forEach((variable, input) => (names[variable] = logic.inputs[input]));
  if (circuit.latches.length > 0)
    warnings.push("each latch counts as a free input, whether or not its state can be reached");
  const functions = { label: "Output", names: ports.map(({ name }) => name), chosen };
  return { f, facts: { names, count: f.count(), figures: [], functions, warnings } };
}

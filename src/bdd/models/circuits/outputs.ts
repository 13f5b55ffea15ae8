import { InputError } from "../../../common/errors.js";
import { formatCount } from "../../../common/format.js";
import { checkOptions } from "../../../common/arguments.js";
import type { Limits } from "../../runtime/manager.js";
import { literalsOf } from "./circuit.js";
import { CircuitDiagrams } from "./diagrams.js";
import { type CircuitSource, toCircuit } from "./read.js";
import { cutLatches } from "./transform.js";

export interface OutputCounts {
  /** For each output, in the file's order, the assignments to all inputs and latches that make it true. */
  outputs: { name: string; count: bigint }[];
  /** The nodes of all outputs together. A function and its negation share theirs. */
  nodes: number;
  inputs: number;
  latches: number;
}

/** Each count has up to a bit for each input, and all must fit in one JSON document. */
const MAX_COUNT_BITS = 500_000_000;

export function countOutputs(source: CircuitSource, limits: Limits = {}): OutputCounts {
  checkOptions(limits, ["maxNodes", "timeout"], "{ maxNodes: 1e6, timeout: 10 }");
  const circuit = toCircuit(source);
  const logic = cutLatches(circuit);
  if (circuit.outputs.length * logic.inputs.length > MAX_COUNT_BITS) {
    const message = `the number of outputs times that of inputs is over the limit of ${formatCount(MAX_COUNT_BITS)}`;
    throw new InputError(message, { code: "too-many-counts" });
  }
  const roots = literalsOf(circuit.outputs);
  const diagrams = new CircuitDiagrams(logic, roots, limits);
  const { manager } = diagrams;
  return manager.scope(() => ({
    outputs: Array.from(diagrams.build(roots), (f, i) => ({ name: circuit.outputs[i].name, count: f.count() })),
    nodes: manager.liveNodes(),
    inputs: circuit.inputs.length,
    latches: circuit.latches.length,
  }));
}

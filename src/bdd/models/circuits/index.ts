export type { Circuit } from "./circuit.js";
export { checkEquivalence, type Equivalence, type EquivalenceOptions } from "./equivalence.js";
export { countOutputs, type OutputCounts } from "./outputs.js";
export { findReachableStates, type Reachability, type ReachOptions } from "./reach.js";
export { type CircuitSource, readCircuit, type ReadCircuitOptions } from "./read.js";
export type { TraceStep } from "./state-machine.js";

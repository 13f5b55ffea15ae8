/** The first variable order, which sifting then improves. */
import { type Circuit, FIRST_INPUT, firstGate, type Literal, literalOf, signalCount, signalOf } from "./circuit.js";
import { depthFirstCones } from "./traverse.js";

/**
 * The signals of all inputs and latches, from the top level down. A depth-first walk, deepest logic first, keeps those
 * together that meet in a gate (Malik and others, 1988). What it finds first goes at the bottom, so that each later gate
 * adds to the top of a diagram. The other way round, a long chain of gates would take quadratic time.
 */
export function orderSignals(circuit: Circuit, roots: readonly Literal[]): number[] {
  const depths = gateDepths(circuit);
  const deepestFirst = (literals: readonly Literal[]): Literal[] =>
    literals.toSorted((a, b) => depths[signalOf(b)] - depths[signalOf(a)]);
  const end = firstGate(circuit);
  const all = Array.from({ length: end - FIRST_INPUT }, (_, i) => literalOf(FIRST_INPUT + i));
  return depthFirstCones(circuit, [...deepestFirst(roots), ...all], deepestFirst)
    .flat()
    .filter((signal) => signal >= FIRST_INPUT && signal < end)
    .reverse();
}

/** For each signal, the most gates on a path to it. */
function gateDepths(circuit: Circuit): Uint32Array {
  const depths = new Uint32Array(signalCount(circuit));
  const first = firstGate(circuit);
  circuit.gates.forEach(({ operands }, i) => {
    depths[first + i] = 1 + operands.reduce((deepest, operand) => Math.max(deepest, depths[signalOf(operand)]), 0);
  });
  return depths;
}

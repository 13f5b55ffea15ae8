import { DepthFirstWalk } from "../depth-first.js";
import { type Circuit, gateOf, type Literal, signalCount, signalOf } from "./circuit.js";

/**
 * For each root in turn, the signals that it depends on and that no earlier root does. Each comes after its operands,
 * which are visited depth first, in the order that `arrange` gives them.
 */
export function depthFirstCones(
  circuit: Circuit,
  roots: readonly Literal[],
  arrange = (operands: readonly Literal[]) => operands,
): number[][] {
  const walk = new DepthFirstWalk((signal: number) => arrange(gateOf(circuit, signal)?.operands ?? []).map(signalOf));
  return roots.map((root) => walk.childrenFirst([signalOf(root)]));
}

/** For each signal, how many of the roots and of the operands of these signals refer to it. */
export function countUses(circuit: Circuit, roots: readonly Literal[], signals: readonly number[]): Uint32Array {
  const uses = new Uint32Array(signalCount(circuit));
  for (const root of roots) uses[signalOf(root)]++;
  for (const signal of signals) {
    for (const operand of gateOf(circuit, signal)?.operands ?? []) uses[signalOf(operand)]++;
  }
  return uses;
}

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
  const seen = new Uint8Array(signalCount(circuit));
  const path: { signal: number; operands: readonly Literal[]; nextOperand: number }[] = [];
  const enter = (literal: Literal): void => {
    const signal = signalOf(literal);
    if (seen[signal]) return;
    seen[signal] = 1;
    path.push({ signal, operands: arrange(gateOf(circuit, signal)?.operands ?? []), nextOperand: 0 });
  };
  return roots.map((root) => {
    const cone: number[] = [];
    enter(root);
    while (path.length > 0) {
      const step = path[path.length - 1];
      if (step.nextOperand < step.operands.length) {
        enter(step.operands[step.nextOperand++]);
      } else {
        cone.push(step.signal);
        path.pop();
      }
    }
    return cone;
  });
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

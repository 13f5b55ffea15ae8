import type { Bdd } from "../runtime/bdd.js";
import type { BddFactory } from "./factory.js";

/** True where exactly `k` of the operands are, or with `orMore`, at least `k`. The operands come deepest first. */
export function cardinality(manager: BddFactory, k: number, operands: readonly Bdd[], orMore: boolean): Bdd {
  if (k > operands.length) return manager.false;
  return manager.scope(() => {
    // ways[j]: j of the operands so far are true. Only those j that can still reach k are updated.
    const ways = [manager.true];
    const belowZero = orMore ? manager.true : manager.false;
    operands.forEach((f, seen) => {
      const fewest = Math.max(0, k - (operands.length - seen - 1));
      for (let j = Math.min(k, seen + 1); j >= fewest; j--) {
        const before = ways[j] ?? manager.false;
        ways[j] = f.ite(j > 0 ? ways[j - 1] : belowZero, before);
        before.dispose();
      }
    });
    return ways[k];
  });
}

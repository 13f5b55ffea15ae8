/** What the puzzles share. */
import type { Bdd, Manager } from "../index.js";

export interface Counted {
  count: bigint;
  nodes: number;
  f: Bdd;
}

export function counted(f: Bdd): Counted {
  return { count: f.count(), nodes: f.nodeCount(), f };
}

export function range(length: number): number[] {
  return Array.from({ length }, (_, i) => i);
}

export function variablesOf(manager: Manager): Bdd[] {
  return range(manager.variableCount).map((variable) => manager.variable(variable));
}

/** Like `reduce`, but frees `start` and all that each step leaves behind, so only the latest diagram stays alive. */
export function fold<T>(manager: Manager, start: Bdd, items: readonly T[], step: (f: Bdd, item: T) => Bdd): Bdd {
  return items.reduce((f, item) => {
    const next = manager.scope(() => step(f, item));
    f.dispose();
    return next;
  }, start);
}

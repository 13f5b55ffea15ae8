/**
 * Replaces variables by functions, node by node from the bottom up. Each node's result is kept until its last use:
 * the kernel's cache forgets at every collection, and here each forgotten result would be dear.
 */
import type { Roots } from "./roots.js";
import { type Snapshot, SnapshotTaker } from "./snapshot.js";
import { type Edge, FALSE, type Kernel, TRUE } from "./wasm.js";

export class Substituter {
  readonly #kernel: Kernel;
  readonly #roots: Roots;
  readonly #snapshots: SnapshotTaker;

  constructor(kernel: Kernel, roots: Roots) {
    this.#kernel = kernel;
    this.#roots = roots;
    this.#snapshots = new SnapshotTaker(kernel);
  }

  /** Puts each function in place of the variable at its level, all at once. */
  compose(f: Edge, byLevel: ReadonlyMap<number, Edge>): Edge {
    const levels = [...byLevel.keys()];
    const places = new Map(levels.map((level, place) => [level, place]));
    const substitutes = [...byLevel.values()];
    const lastLevel = levels.reduce((a, b) => Math.max(a, b), -1);
    const substitute = (level: number): Edge => {
      const place = places.get(level);
      return place === undefined ? this.#kernel.node(level, FALSE, TRUE) : substitutes[place];
    };
    return this.#roots.holding(substitutes, () => this.#rebuild(this.#snapshots.take([f], lastLevel), substitute)[0]);
  }

  #rebuild({ roots, levels, lows, highs, sources }: Snapshot, substitute: (level: number) => Edge): Edge[] {
    const uses = new Uint32Array(levels.length);
    for (const edges of [roots, lows, highs]) for (const edge of edges) uses[edge >> 1]++;
    const results = Uint32Array.from(sources, (source, node) => (lows[node] === highs[node] ? source : FALSE));
    const take = (edge: Edge): Edge => {
      const result = results[edge >> 1] ^ (edge & 1);
      if (--uses[edge >> 1] === 0) results[edge >> 1] = FALSE;
      return result;
    };
    return this.#roots.holding(results, () => {
      for (let node = 1; node < levels.length; node++) {
        if (lows[node] === highs[node]) continue;
        results[node] = this.#kernel.ite(substitute(levels[node]), take(highs[node]), take(lows[node]));
      }
      return roots.map(take);
    });
  }
}

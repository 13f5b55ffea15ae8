import { type Edge, FALSE, TRUE } from "../runtime/edge.js";
import type { Kernel } from "../runtime/load-kernel.js";

/**
 * A copy of some nodes that stays valid while the kernel's nodes move. Children come before parents,
 * and node 0 is the terminal. Its edges have the kernel's form, with indices of its own.
 */
export interface Snapshot {
  roots: Edge[];
  levels: Uint32Array;
  lows: Uint32Array;
  highs: Uint32Array;
}

export class SnapshotTaker {
  readonly #kernel: Kernel;
  /** Each kernel node's index in the copy. All zero between calls, so a small copy stays cheap. */
  #copyOf = new Uint32Array(0);
  #sources = new Uint32Array(0);

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
  }

  /**
   * Copies depth first. A node below `lastLevel` becomes a leaf, with both edges FALSE.
   * `sources` are the nodes' edges in the kernel.
   */
  take(roots: readonly Edge[], lastLevel = Infinity): Snapshot & { sources: Uint32Array } {
    const kernel = this.#kernel;
    const sources = this.#number(roots, lastLevel);
    const copyOf = this.#copyOf;
    const copy = (edge: Edge): Edge => (copyOf[edge >> 1] << 1) | (edge & 1);
    const levels = sources.map((source) => kernel.level(source));
    const lows = sources.map((source, node) => (levels[node] > lastLevel ? FALSE : copy(kernel.low(source))));
    const highs = sources.map((source, node) => (levels[node] > lastLevel ? FALSE : copy(kernel.high(source))));
    const snapshot = { roots: roots.map(copy), levels, lows, highs, sources };
    for (const source of sources) copyOf[source >> 1] = 0;
    return snapshot;
  }

  #number(roots: readonly Edge[], lastLevel: number): Uint32Array {
    const kernel = this.#kernel;
    if (this.#copyOf.length < kernel.nodeCount()) {
      this.#copyOf = new Uint32Array(Math.ceil(1.5 * kernel.nodeCount()));
      this.#sources = new Uint32Array(this.#copyOf.length);
    }
    const copyOf = this.#copyOf;
    const sources = this.#sources;
    const isNew = (edge: Edge): boolean => edge > TRUE && copyOf[edge >> 1] === 0;
    const path: Edge[] = [];
    let count = 1;
    for (const root of roots) {
      if (isNew(root)) path.push(root);
      while (path.length > 0) {
        const source = path[path.length - 1] & ~1;
        let child = kernel.low(source);
        if (!isNew(child)) child = kernel.high(source);
        if (isNew(child) && kernel.level(source) <= lastLevel) {
          path.push(child);
          continue;
        }
        copyOf[source >> 1] = count;
        sources[count++] = source;
        path.pop();
      }
    }
    return sources.slice(0, count);
  }
}

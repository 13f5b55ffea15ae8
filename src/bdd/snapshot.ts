import { type Edge, type Kernel, TRUE } from "./wasm.js";

/**
 * A copy of some nodes that stays put while the kernel's nodes move. Children come before parents, and node 0 is
 * the terminal. Its edges have the kernel's form, with indices of its own.
 */
export interface Snapshot {
  roots: Edge[];
  levels: number[];
  lows: Edge[];
  highs: Edge[];
  /** Each node's edge in the kernel when the copy was taken. */
  sources: Edge[];
}

export class SnapshotTaker {
  readonly #kernel: Kernel;
  /** Each kernel node's index in the copy. All zero between calls, so a small copy stays cheap. */
  #copyOf = new Uint32Array(0);

  constructor(kernel: Kernel) {
    this.#kernel = kernel;
  }

  /** A node below `lastLevel` is copied as a leaf, with both edges FALSE. */
  take(roots: readonly Edge[], lastLevel: number): Snapshot {
    const kernel = this.#kernel;
    if (this.#copyOf.length < kernel.nodeCount()) this.#copyOf = new Uint32Array(Math.ceil(1.5 * kernel.nodeCount()));
    const copyOf = this.#copyOf;
    const isNew = (edge: Edge): boolean => edge > TRUE && copyOf[edge >> 1] === 0;
    const copy = (edge: Edge): Edge => (copyOf[edge >> 1] << 1) | (edge & 1);
    const [levels, lows, highs, sources] = [[kernel.level(0)], [0], [0], [0]];
    for (const root of roots) {
      const path = isNew(root) ? [root] : [];
      while (path.length > 0) {
        const source = path[path.length - 1] & ~1;
        const level = kernel.level(source);
        const low = level > lastLevel ? 0 : kernel.low(source);
        const high = level > lastLevel ? 0 : kernel.high(source);
        if (isNew(low) || isNew(high)) {
          path.push(isNew(low) ? low : high);
          continue;
        }
        copyOf[source >> 1] = sources.push(source) - 1;
        levels.push(level);
        lows.push(copy(low));
        highs.push(copy(high));
        path.pop();
      }
    }
    const snapshot = { roots: roots.map(copy), levels, lows, highs, sources };
    for (const source of sources) copyOf[source >> 1] = 0;
    return snapshot;
  }
}

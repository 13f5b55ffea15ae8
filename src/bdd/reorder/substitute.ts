/**
 * Replaces variables by functions, node by node from the bottom up. Each node's result is kept until its last use:
 * the kernel's cache may evict it, and computing a result again would be expensive.
 */
import type { Roots } from "../runtime/roots.js";
import type { Snapshot } from "./snapshot.js";
import { type Edge, FALSE, TRUE } from "../runtime/edge.js";
import type { Kernel } from "../runtime/load-kernel.js";

/** A chain is a run of nodes (links) that each have one inner child. One longer than this is built by halves. */
const SHORT_CHAIN = 4;

export class Substitution {
  readonly #kernel: Kernel;
  readonly #roots: Roots;
  readonly #snapshot: Snapshot;
  readonly #substitute: (level: number) => Edge;
  /** Each node's result. A leaf's is there from the start. */
  readonly #results: Uint32Array;
  readonly #usesLeft: Uint32Array;

  /** `substitute` gives the function that takes a level's place, and may make nodes. */
  constructor(
    kernel: Kernel,
    roots: Roots,
    snapshot: Snapshot & { sources: Uint32Array },
    substitute: (level: number) => Edge,
  ) {
    const { lows, highs, sources } = snapshot;
    this.#kernel = kernel;
    this.#roots = roots;
    this.#snapshot = snapshot;
    this.#substitute = substitute;
    this.#results = sources.map((source, node) => (lows[node] === highs[node] ? source : FALSE));
    this.#usesLeft = new Uint32Array(sources.length);
    for (const edges of [snapshot.roots, lows, highs]) for (const edge of edges) this.#usesLeft[edge >> 1]++;
  }

  /** The result for each of the snapshot's roots. */
  run(): Edge[] {
    const { roots, levels, lows, highs } = this.#snapshot;
    const kernel = this.#kernel;
    return this.#roots.withRoots(this.#results, () => {
      for (let node = 1; node < levels.length; node++) {
        if (lows[node] === highs[node]) continue;
        const condition = this.#substitute(levels[node]);
        const staysOnTop = kernel.level(condition) < kernel.level(this.#results[node - 1]);
        let end = node;
        while (!staysOnTop && this.#isLink(end)) end++;
        if (end - node > SHORT_CHAIN) {
          const [ifFalse, ifTrue] = this.#chain(node, end);
          this.#results[end - 1] = kernel.ite(this.#results[node - 1], ifTrue, ifFalse);
          this.#results[node - 1] = FALSE;
          node = end - 1;
        } else {
          this.#results[node] = kernel.ite(condition, this.#use(highs[node]), this.#use(lows[node]));
        }
      }
      return roots.map((root) => this.#use(root));
    });
  }

  #use(edge: Edge): Edge {
    const result = this.#results[edge >> 1] ^ (edge & 1);
    if (--this.#usesLeft[edge >> 1] === 0) this.#results[edge >> 1] = FALSE;
    return result;
  }

  /** Whether the node before is this one's only child besides the terminal, and has no other use. */
  #isLink(node: number): boolean {
    const { lows, highs } = this.#snapshot;
    if (node < 2 || node === lows.length) return false;
    const low = lows[node] >> 1;
    const high = highs[node] >> 1;
    const uses = Number(low === node - 1) + Number(high === node - 1);
    return uses > 0 && low + high === uses * (node - 1) && this.#usesLeft[node - 1] === uses;
  }

  /**
   * What the links from `start` up to `end` give if the node under them is false, and if it is true. Cubes, clauses
   * and parities are such chains. Joined by halves they sort in n log n, where link by link would be quadratic.
   */
  #chain(start: number, end: number): [Edge, Edge] {
    if (end - start === 1) {
      const { levels, lows, highs } = this.#snapshot;
      const condition = this.#substitute(levels[start]);
      const given = (under: Edge): Edge => {
        const [low, high] = [lows[start], highs[start]].map((edge) => (edge > TRUE ? under ^ (edge & 1) : edge));
        return low === high ? low : condition ^ low;
      };
      return [given(FALSE), given(TRUE)];
    }
    const middle = (start + end) >> 1;
    const lower = this.#chain(start, middle);
    return this.#roots.withRoots(lower, () => {
      const upper = this.#chain(middle, end);
      return this.#roots.withRoots(upper, () => {
        for (const under of [FALSE, TRUE]) lower[under] = this.#kernel.ite(lower[under], upper[TRUE], upper[FALSE]);
        return lower;
      });
    });
  }
}

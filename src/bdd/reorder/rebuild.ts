import type { Roots } from "../runtime/roots.js";
import { SnapshotTaker } from "./snapshot.js";
import { Substitution } from "./substitute.js";
import { type Edge, FALSE, TRUE } from "../runtime/edge.js";
import type { Kernel } from "../runtime/load-kernel.js";

/**
 * Builds diagrams again from a snapshot, with other variables or in another order. A reordering builds the new
 * nodes beside the old and switches the roots last, so one that throws has changed nothing.
 */
export class Rebuilder {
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
    return this.#roots.withRoots(substitutes, () => this.#substitute([f], lastLevel, substitute)[0]);
  }

  /** Moves the variable at each level to its new level, in every root. */
  permute(newLevels: readonly number[]): void {
    const lastMoved = newLevels.reduce((last, to, from) => (to === from ? last : from), -1);
    const substitute = (level: number): Edge => this.#kernel.node(newLevels[level], FALSE, TRUE);
    this.#switchRoots(this.#substitute(this.#rootEdges(), lastMoved, substitute));
  }

  #substitute(edges: Edge[], lastLevel: number, substitute: (level: number) => Edge): Edge[] {
    return new Substitution(this.#kernel, this.#roots, this.#snapshots.take(edges, lastLevel), substitute).run();
  }

  #rootEdges(): Edge[] {
    const edges: Edge[] = [];
    this.#roots.visit((edge) => edges.push(edge));
    return edges;
  }

  #switchRoots(edges: readonly Edge[]): void {
    let next = 0;
    this.#roots.rewrite(() => edges[next++]);
  }
}

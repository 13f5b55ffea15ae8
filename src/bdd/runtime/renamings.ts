/** `rename` in the kernel, for the usual case in which a function's variables keep their order. */
import type { Edge } from "./edge.js";
import type { Kernel } from "./load-kernel.js";
import { RecentLists } from "./recent-lists.js";

/** A cache key has room for no more. */
const MAX_ID = 2 ** 29;

export type Replacement = readonly [variable: number, replacement: number];

export class Renamings {
  /** A list's id lets the kernel's cache serve one round of a loop with the results of the last. */
  readonly #ids = new RecentLists<Replacement, number>();
  #lastId = 0;

  constructor(
    private readonly kernel: Kernel,
    private readonly levelOf: (variable: number) => number,
  ) {}

  /** Undefined if the variables of `f` would not keep their order. */
  apply(f: Edge, replacements: readonly Replacement[]): Edge | undefined {
    const { kernel, levelOf } = this;
    const id = this.#ids.get(replacements, () => ++this.#lastId);
    if (id > MAX_ID) return undefined;
    if (!kernel.hasRenaming(id)) {
      const levels = replacements.map(([variable]) => levelOf(variable));
      const end = levels.reduce((a, b) => Math.max(a, b + 1), 0);
      const first = levels.reduce((a, b) => Math.min(a, b), end);
      kernel.startRenaming(id, first, end - first);
      for (const [variable, replacement] of replacements) kernel.moveLevel(levelOf(variable), levelOf(replacement));
    }
    const result = kernel.rename(f);
    return result < 0 ? undefined : result;
  }

  /** An id stands for levels, so a new order outdates it. */
  forget(): void {
    this.#ids.clear();
  }
}

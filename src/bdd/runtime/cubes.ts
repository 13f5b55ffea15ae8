/** Conjunctions of literals, which name the variables for `exists` and `restrict`. */
import { InputError } from "../../common/errors.js";
import { type Edge, FALSE, TRUE } from "./edge.js";
import type { Kernel } from "./load-kernel.js";
import { RECENT_LISTS, RecentLists } from "./recent-lists.js";

export type Literal = readonly [variable: number, value: boolean];

/** A cube must go straight into an operation, since the next one may move it. */
export class Cubes {
  /** For each recent list of variables, its cube's place in `kept`. */
  readonly #places = new RecentLists<number, number>();
  #made = 0;

  /** The edges in `kept` are roots. */
  constructor(
    private readonly kernel: Kernel,
    private readonly kept: Edge[],
    private readonly levelOf: (variable: number) => number,
  ) {}

  of(literals: readonly Literal[]): Edge {
    const values = new Map<number, boolean>();
    for (const [variable, value] of literals) {
      const level = this.levelOf(variable);
      if (values.get(level) === !value) throw new InputError(`variable ${variable} is given both true and false`);
      values.set(level, value);
    }
    let cube = TRUE;
    for (const [level, value] of [...values].sort(([a], [b]) => b - a)) {
      cube = value ? this.kernel.node(level, FALSE, cube) : this.kernel.node(level, cube, FALSE);
    }
    return cube;
  }

  /** The conjunction of these variables. With `keep`, the same array gets the same cube again, until `forget`. */
  positive(variables: readonly number[], keep: boolean): Edge {
    const build = (): Edge => this.of(variables.map((variable) => [variable, true]));
    if (!keep) return build();
    const place = this.#places.get(variables, () => {
      const cube = build();
      const free = this.#made++ % RECENT_LISTS;
      this.kept[free] = cube;
      return free;
    });
    return this.kept[place];
  }

  forget(): void {
    this.#places.clear();
    this.kept.length = this.#made = 0;
  }
}

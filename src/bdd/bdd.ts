import { InputError } from "../common/errors.js";
import type { Core } from "./core.js";
import { countSolutions } from "./count.js";
import { type Diagram, TERMINALS } from "./diagram.js";
import { show, toList } from "./errors.js";
import type { Root } from "./roots.js";
import { type Edge, FALSE, TRUE } from "./wasm.js";

/**
 * A handle on a Boolean function. Operations change nothing and return a new handle, which lives until its
 * scope ends or it is disposed of. Using it after that throws.
 */
export class Bdd {
  readonly #core: Core;
  readonly #root: Root;
  readonly #permanent: boolean;

  private constructor(core: Core, edge: Edge, permanent: boolean) {
    this.#core = core;
    this.#root = { edge, owner: null, position: 0 };
    this.#permanent = permanent;
    if (!permanent) core.roots.add(this, this.#root);
  }

  /** @internal Only a terminal can be permanent, as no other node stays in place without a root. */
  static create(core: Core, edge: Edge, permanent = false): Bdd {
    return new Bdd(core, edge, permanent);
  }

  /** @internal The edge of a live handle of this manager. */
  static edgeOf(core: Core, f: Bdd): Edge {
    if (!(f instanceof Bdd)) throw new InputError(`Expected a Bdd, not ${show(f)}.`);
    if (f.#core !== core) throw new InputError("This Bdd belongs to another manager.");
    if (f.#root.owner === null && !f.#permanent) {
      throw new InputError("This Bdd was disposed of, or its scope has ended. Return it from the scope, or keep() it.");
    }
    return f.#root.edge;
  }

  /** @internal */
  static passOut(core: Core, f: Bdd): void {
    core.roots.passOut(f, f.#root);
  }

  get isTrue(): boolean {
    return this.#edge(this) === TRUE;
  }

  get isFalse(): boolean {
    return this.#edge(this) === FALSE;
  }

  /** Whether both are the same function. Constant time. */
  equals(g: Bdd): boolean {
    return this.#edge(this) === this.#edge(g);
  }

  /** Constant time. */
  not(): Bdd {
    return this.#handle(this.#edge(this) ^ 1);
  }

  and(g: Bdd): Bdd {
    if (arguments.length > 1) throw new InputError("and takes one Bdd; for several, use manager.and([f, g, h]).");
    return this.#handle(this.#core.kernel.and(this.#edge(this), this.#edge(g)));
  }

  or(g: Bdd): Bdd {
    if (arguments.length > 1) throw new InputError("or takes one Bdd; for several, use manager.or([f, g, h]).");
    return this.#handle(this.#core.kernel.and(this.#edge(this) ^ 1, this.#edge(g) ^ 1) ^ 1);
  }

  xor(g: Bdd): Bdd {
    if (arguments.length > 1) throw new InputError("xor takes one Bdd; chain the calls.");
    return this.#handle(this.#core.kernel.xor(this.#edge(this), this.#edge(g)));
  }

  /** If this, then `g`, else `h`. */
  ite(g: Bdd, h: Bdd): Bdd {
    return this.#handle(this.#core.kernel.ite(this.#edge(this), this.#edge(g), this.#edge(h)));
  }

  /** This function with some variables fixed: `f.restrict([[0, true], [3, false]])`, or a Map. */
  restrict(assignment: Iterable<readonly [variable: number, value: boolean]>): Bdd {
    const literals = toList("[variable, value] pairs", assignment);
    if (!literals.every((pair) => Array.isArray(pair) && typeof pair[1] === "boolean")) {
      throw new InputError("Give each variable and its value as a pair, such as [3, true].");
    }
    const cube = this.#core.cube(literals);
    return this.#handle(this.#core.kernel.restrict(this.#edge(this), cube));
  }

  /** True wherever some values of these variables make this function true. */
  exists(variables: Iterable<number>): Bdd {
    const cube = this.#core.cube(toList("variables", variables).map((variable) => [variable, true]));
    return this.#handle(this.#core.kernel.exists(this.#edge(this), cube));
  }

  /** The number of assignments, to all the variables that the manager has now, that make this function true. */
  count(): bigint {
    if (arguments.length > 0)
      throw new InputError("count takes no argument: it counts over all the manager's variables.");
    return countSolutions(this.#diagram());
  }

  /** The textbook size: without complement edges or terminals. */
  nodeCount(): number {
    return this.#diagram().levels.length - TERMINALS;
  }

  /** Takes this handle out of every scope, so that it lives until `dispose`. */
  keep(): this {
    this.#edge(this);
    if (!this.#permanent) this.#core.roots.unscope(this, this.#root);
    return this;
  }

  /** Frees this handle; others on the same function are untouched. A second call does nothing. */
  dispose(): void {
    this.#core.roots.free(this.#root);
  }

  #edge(f: Bdd): Edge {
    return Bdd.edgeOf(this.#core, f);
  }

  #handle(edge: Edge): Bdd {
    return Bdd.create(this.#core, edge);
  }

  #diagram(): Diagram {
    return this.#core.reader.read(this.#edge(this), this.#core.variableCount);
  }
}

import { InputError } from "../../common/errors.js";
import { describeValue, toList } from "../../common/arguments.js";
import { Bdd } from "../runtime/bdd.js";
import type { Context } from "../runtime/context.js";
import { type Nodes, TERMINALS } from "../runtime/diagram.js";
import { type Edge, FALSE, TRUE } from "../runtime/edge.js";
import type { Kernel } from "../runtime/load-kernel.js";
import type { Root } from "../runtime/roots.js";
import type { ByVariable, Variable } from "../runtime/variables.js";
import { countSets, countSetsBySize } from "./count.js";
import { type CostedSet, type Family, listSets, listSetsByCost } from "./sets.js";
import type { Core } from "../runtime/core.js";

type Manager = Bdd["manager"];

/**
 * A handle on a family of sets, whose elements are a manager's variables. It lives and is freed as a `Bdd` is.
 * A set comes out as its variables' numbers, ascending. While a family with any node is live, the order cannot change.
 */
export class Zdd {
  readonly #context: Context<Manager>;
  readonly #root: Root;

  private constructor(context: Context<Manager>, edge: Edge) {
    this.#context = context;
    this.#root = { edge, owner: null, position: 0, isZdd: true };
    context.core.roots.add(this, this.#root);
  }

  /** @internal */
  static fromSets(context: Context<Manager>, sets: Iterable<Iterable<Variable>>): Zdd {
    const numbers = toList("sets", sets).map((set) => context.variables.numbersOf(set));
    return Zdd.#run(context, () => buildFamily(context.core, numbers));
  }

  /** @internal */
  static fromBdd(context: Context<Manager>, f: Bdd, over?: Iterable<Variable>): Zdd {
    Bdd.edgeOf(context, f);
    const variables = listVariables(context, over, () => f.support());
    return Zdd.#run(context, (kernel) => {
      // Making the cube can move nodes, so it comes before any edge is read.
      const cube = context.core.cubes.positive(variables, false);
      return kernel.zddFromBdd(Bdd.edgeOf(context, f), cube);
    });
  }

  /** @internal */
  static minimalSolutions(context: Context<Manager>, f: Bdd): Zdd {
    return Zdd.#run(context, (kernel) => kernel.zddMinimal(Bdd.edgeOf(context, f)));
  }

  /** @internal */
  static minimalSolutionsOfMonotone(context: Context<Manager>, f: Bdd): Zdd {
    return Zdd.#run(context, (kernel) => kernel.zddMonotoneMinimal(Bdd.edgeOf(context, f)));
  }

  /** @internal */
  static moveToOuterScope(context: Context<Manager>, family: Zdd): void {
    context.core.roots.moveToOuterScope(family, family.#root);
  }

  get manager(): Manager {
    return this.#context.manager;
  }

  /** Whether it has no set. The family that holds only the empty set is not empty. */
  get isEmpty(): boolean {
    return this.#edge(this) === FALSE;
  }

  /** Whether both have the same sets. Constant time. */
  equals(other: Zdd): boolean {
    return this.#edge(this) === this.#edge(other);
  }

  union(other: Zdd): Zdd {
    return this.#binary("zddUnion", arguments.length, other);
  }

  intersection(other: Zdd): Zdd {
    return this.#binary("zddIntersect", arguments.length, other);
  }

  difference(other: Zdd): Zdd {
    return this.#binary("zddDifference", arguments.length, other);
  }

  /** Every union of a set of this family with a set of the other. */
  join(other: Zdd): Zdd {
    return this.#binary("zddJoin", arguments.length, other);
  }

  /** The sets that include no set of the other family. */
  nonSupersets(other: Zdd): Zdd {
    return this.#binary("zddNonSupersets", arguments.length, other);
  }

  /** The sets that include no smaller set of this family. */
  minimal(): Zdd {
    return Zdd.#run(this.#context, (kernel) => kernel.zddMinimal(this.#edge(this)));
  }

  /** The sets that have this element. They keep it. */
  containing(element: Variable): Zdd {
    return this.#withElement("zddContaining", arguments.length, element);
  }

  /** The sets that lack this element. */
  without(element: Variable): Zdd {
    return this.#withElement("zddWithout", arguments.length, element);
  }

  /** Adds this element to the sets that lack it, and takes it out of the others. */
  toggle(element: Variable): Zdd {
    return this.#withElement("zddToggle", arguments.length, element);
  }

  /** True where the true variables among `over`, or among all that the manager has now, are one of the sets. */
  toBdd(over?: Iterable<Variable>): Bdd {
    const { core } = this.#context;
    const variables = listVariables(this.#context, over, () => this.support());
    const edge = core.run(() => {
      const cube = core.cubes.positive(variables, false);
      return core.kernel.zddToBdd(this.#edge(this), cube);
    });
    return Bdd.create(this.#context, edge);
  }

  has(set: Iterable<Variable>): boolean {
    const { core, variables } = this.#context;
    const levels = new Set(variables.numbersOf(set).map((variable) => core.levelOf(variable)));
    let edge = this.#edge(this);
    while (edge > TRUE) edge = levels.delete(core.kernel.level(edge)) ? core.kernel.high(edge) : core.kernel.low(edge);
    return edge === TRUE && levels.size === 0;
  }

  /** The numbers of the variables that are in some set, ascending. */
  support(): number[] {
    const levels = new Set(this.#nodes().levels.subarray(TERMINALS));
    return [...levels].map((level) => this.#context.core.variableAt(level)).sort((a, b) => a - b);
  }

  /** Without the terminals. */
  nodeCount(): number {
    return this.#nodes().levels.length - TERMINALS;
  }

  /** The number of sets. */
  count(): bigint {
    return countSets(this.#nodes());
  }

  /** At each index, the number of sets of that size. The list ends at the largest set. */
  countBySize(): bigint[] {
    return countSetsBySize(this.#nodes());
  }

  /** Every set, one at a time. The manager may be used, and this handle freed, meanwhile. */
  [Symbol.iterator](): Generator<number[], void> {
    return listSets(this.#family());
  }

  /** The set whose elements cost least, or null if there is none. A cost is 0 unless given, and may be negative. */
  cheapest(costs: ByVariable<number>): CostedSet | null {
    return this.cheapestFirst(costs).next().value ?? null;
  }

  /** Every set with its cost, one at a time, from the cheapest up. */
  cheapestFirst(costs: ByVariable<number>): Generator<CostedSet, void> {
    const table = this.#context.variables.table(costs, Number.isFinite, "2.5");
    return listSetsByCost(this.#family(), table);
  }

  /** Takes this handle out of every scope, so that it lives until `dispose`. */
  keep(): this {
    this.#edge(this);
    this.#context.core.roots.unscope(this, this.#root);
    return this;
  }

  /** Frees this handle; others on the same family are untouched. A second call does nothing. */
  dispose(): void {
    this.#context.core.roots.free(this.#root);
  }

  /** @internal In C++ and Python, `f | g` is a union. Here it would quietly be 0. */
  [Symbol.toPrimitive](hint: string): string {
    if (hint !== "number") return "[object Zdd]";
    throw new InputError("JavaScript's operators do not work on a Zdd; use union, intersection, difference and join");
  }

  #edge(family: Zdd): Edge {
    if (!(family instanceof Zdd)) throw new InputError(`expected a Zdd, not ${describeValue(family)}`);
    if (family.#context !== this.#context) throw new InputError("this Zdd belongs to another manager");
    if (family.#root.owner === null) {
      throw new InputError("this Zdd was disposed of, or its scope has ended; return it from the scope, or keep() it");
    }
    return family.#root.edge;
  }

  /** Until a first family is live, an automatic reordering may run `operation` again, so it must read its edges itself. */
  static #run(context: Context<Manager>, operation: (kernel: Kernel) => Edge): Zdd {
    const edge = context.core.run(() => operation(context.core.kernel));
    return new Zdd(context, edge);
  }

  #binary(name: BinaryOperation, argumentCount: number, other: Zdd): Zdd {
    if (argumentCount > 1) throw new InputError("give one Zdd at a time");
    return Zdd.#run(this.#context, (kernel) => kernel[name](this.#edge(this), this.#edge(other)));
  }

  #withElement(name: ElementOperation, argumentCount: number, element: Variable): Zdd {
    if (argumentCount > 1) throw new InputError("give one element at a time");
    const { core, variables } = this.#context;
    const variable = variables.numberOf(element);
    return Zdd.#run(this.#context, (kernel) => {
      // Making this node can move the others, so it comes before any edge is read.
      const cube = kernel.node(core.levelOf(variable), FALSE, TRUE);
      return kernel[name](this.#edge(this), cube);
    });
  }

  #nodes(): Nodes {
    const { core } = this.#context;
    return core.reader.read(this.#edge(this), core.variableCount);
  }

  #family(): Family {
    return { ...this.#nodes(), variableAt: this.#context.order() };
  }
}

type BinaryOperation = "zddUnion" | "zddIntersect" | "zddDifference" | "zddJoin" | "zddNonSupersets";
type ElementOperation = "zddContaining" | "zddWithout" | "zddToggle";

/** The variables of a conversion: `over`, which must hold the diagram's support, or else all. */
function listVariables(
  context: Context<Manager>,
  over: Iterable<Variable> | undefined,
  support: () => number[],
): number[] {
  if (over === undefined) return context.order();
  const listed = new Set(context.variables.distinct(over));
  const missing = support().find((variable) => !listed.has(variable));
  if (missing === undefined) return [...listed];
  throw new InputError(`the diagram depends on ${context.variables.nameOf(missing)}, which is not listed`);
}

/** The ZDD of these sets of variables. They are united in pairs, since adding them one by one could take quadratic time. */
function buildFamily(core: Core, sets: readonly (readonly number[])[]): Edge {
  const parts = new Uint32Array(sets.length);
  return core.roots.withRoots(parts, () => {
    // The ZDD of one set has the very nodes of the BDD of its variables' conjunction.
    sets.forEach((set, i) => (parts[i] = core.cubes.positive(set, false)));
    for (let gap = 1; gap < parts.length; gap *= 2) {
      for (let i = 0; i + gap < parts.length; i += 2 * gap) {
        parts[i] = core.kernel.zddUnion(parts[i], parts[i + gap]);
        parts[i + gap] = FALSE;
      }
    }
    return parts[0] ?? FALSE;
  });
}

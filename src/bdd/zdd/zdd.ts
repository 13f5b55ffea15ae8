import { InputError } from "../../common/errors.js";
import { checkInteger, describeValue, toList } from "../../common/arguments.js";
import { sampleSets } from "../queries/shares.js";
import { fold } from "../queries/walk.js";
import { isWeights, weightedCount, type Weights } from "../queries/weighted.js";
import { Bdd } from "../runtime/bdd.js";
import type { Context } from "../runtime/context.js";
import { type Diagram, type Nodes, TERMINALS } from "../runtime/diagram.js";
import { type Edge, FALSE, TRUE } from "../runtime/edge.js";
import type { Kernel } from "../runtime/load-kernel.js";
import type { Root } from "../runtime/roots.js";
import type { ByVariable, Variable } from "../runtime/variables.js";
import { type Comparison, MAX_TOTAL_COST, selectByCost } from "./bound.js";
import { countSets, countSetsBySize } from "./count.js";
import { type CostedSet, listSets, listSetsByCost } from "./sets.js";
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
  static fromChildren(context: Context<Manager>, element: Variable, low: Zdd, high: Zdd): Zdd {
    const { core, variables } = context;
    const variable = variables.numberOf(element);
    const checkBelow = (side: string, child: Zdd): void => {
      const edge = Zdd.#edgeOf(context, child);
      if (edge <= TRUE || core.kernel.level(edge) > core.levelOf(variable)) return;
      const [name, top] = [variable, core.variableAt(core.kernel.level(edge))].map((one) => variables.nameOf(one));
      throw new InputError(
        `${name} must be above its children's elements in the order, but the ${side} family has ${top}`,
      );
    };
    checkBelow("low", low);
    checkBelow("high", high);
    return Zdd.#run(context, (kernel) => {
      // With a low edge to FALSE, the rules of BDDs and ZDDs make the same node. It can move the others, so it comes first.
      const withElement = kernel.node(core.levelOf(variable), FALSE, high.#root.edge);
      return kernel.zddUnion(low.#root.edge, withElement);
    });
  }

  /** @internal */
  static check(family: unknown): void {
    if (!(family instanceof Zdd)) throw new InputError(`expected a Zdd, not ${describeValue(family)}`);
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

  /** The sets with at most k elements. */
  atMost(k: number): Zdd {
    return this.#bySize("atMost", arguments.length, k);
  }

  /** The sets with at least k elements. */
  atLeast(k: number): Zdd {
    return this.#bySize("atLeast", arguments.length, k);
  }

  /** The sets with exactly k elements. */
  exactly(k: number): Zdd {
    return this.#bySize("exactly", arguments.length, k);
  }

  /** The sets whose elements cost at most `bound` in all. A cost is a whole number, 0 unless given, and may be negative. */
  costAtMost(bound: number, costs: ByVariable<number>): Zdd {
    return this.#byCost("atMost", bound, costs);
  }

  /** The sets whose elements cost at least `bound` in all. A cost is a whole number, 0 unless given, and may be negative. */
  costAtLeast(bound: number, costs: ByVariable<number>): Zdd {
    return this.#byCost("atLeast", bound, costs);
  }

  /** The sets whose elements cost exactly `bound` in all. A cost is a whole number, 0 unless given, and may be negative. */
  costExactly(bound: number, costs: ByVariable<number>): Zdd {
    return this.#byCost("exactly", bound, costs);
  }

  /** The number of the top node's element, or null for a terminal: the family with no set, or with only the empty set. */
  topVariable(): number | null {
    const { core } = this.#context;
    const edge = this.#edge(this);
    return edge > TRUE ? core.variableAt(core.kernel.level(edge)) : null;
  }

  /** The sets that lack the top element. For a terminal, that is the terminal. */
  low(): Zdd {
    return new Zdd(this.#context, this.#context.core.kernel.low(this.#edge(this)));
  }

  /** The sets that have the top element, with it taken out. For a terminal, that is the terminal. */
  high(): Zdd {
    return new Zdd(this.#context, this.#context.core.kernel.high(this.#edge(this)));
  }

  /** Computes a value for each node from its children's, once. The terminal with the empty set is true, and the other false. */
  fold<T>(atTerminal: (value: boolean) => T, atNode: (element: number, low: T, high: T) => T): T {
    if (typeof atTerminal !== "function" || typeof atNode !== "function") {
      throw new InputError("fold takes two functions: (value) => … and (element, low, high) => …");
    }
    return fold(this.diagram(), atTerminal, atNode);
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

  /**
   * The sets' total weight. A set weighs the product of each variable's weight, `[whenAbsent, whenPresent]`, which is 1
   * unless given. The variables are `over`, or all. Bigints give an exact result.
   */
  weightedCount(weights: ByVariable<Weights<number>>, over?: Iterable<Variable>): number;
  weightedCount(weights: ByVariable<Weights<bigint>>, over?: Iterable<Variable>): bigint;
  weightedCount(weights: ByVariable<Weights<number | bigint>>, over?: Iterable<Variable>): number | bigint {
    const table = this.#context.variables.table(weights, isWeights, "[0.4, 0.6]");
    const variables = listVariables(this.#context, over, () => this.support());
    return weightedCount(this.#context.diagram(this.#edge(this), variables), table, "false");
  }

  /** An endless stream of sets, each as likely as any other. */
  samples(seed = 1): Generator<number[], never> {
    return sampleSets(this.diagram(), seed);
  }

  /** Every set, one at a time. The manager may be used, and this handle freed, meanwhile. */
  [Symbol.iterator](): Generator<number[], void> {
    return listSets(this.diagram());
  }

  /** The set whose elements cost least, or null if there is none. A cost is 0 unless given, and may be negative. */
  cheapest(costs: ByVariable<number>): CostedSet | null {
    return this.cheapestFirst(costs).next().value ?? null;
  }

  /** Every set with its cost, one at a time, from the cheapest up. */
  cheapestFirst(costs: ByVariable<number>): Generator<CostedSet, void> {
    const table = this.#context.variables.table(costs, Number.isFinite, "2.5");
    return listSetsByCost(this.diagram(), table);
  }

  /** @internal */
  diagram(): Diagram {
    return this.#context.diagram(this.#edge(this));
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
    return Zdd.#edgeOf(this.#context, family);
  }

  static #edgeOf(context: Context<Manager>, family: Zdd): Edge {
    Zdd.check(family);
    if (family.#context !== context) throw new InputError("this Zdd belongs to another manager");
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

  #bySize(comparison: Comparison, argumentCount: number, k: number): Zdd {
    if (argumentCount > 1)
      throw new InputError("give only a size; for costs, use costAtMost, costAtLeast or costExactly");
    checkInteger("k", k, 0, MAX_TOTAL_COST);
    return this.#select(comparison, k, () => 1);
  }

  /** Fractions are refused, since rounding would decide whether 0.1 + 0.2 is at most 0.3. */
  #byCost(comparison: Comparison, bound: number, costs: ByVariable<number>): Zdd {
    checkInteger("a bound", bound, -MAX_TOTAL_COST, MAX_TOTAL_COST);
    const table = this.#context.variables.table(costs, Number.isFinite, "25");
    const fraction = [...table.values()].find((cost) => !Number.isInteger(cost));
    if (fraction !== undefined) {
      throw new InputError(`a cost must be a whole number, not ${fraction}; use a smaller unit, such as cents`);
    }
    return this.#select(comparison, bound, (variable) => table.get(variable) ?? 0);
  }

  #select(comparison: Comparison, bound: number, costOf: (variable: number) => number): Zdd {
    return Zdd.#run(this.#context, () => selectByCost(this.#context.core, this.diagram(), comparison, bound, costOf));
  }

  #nodes(): Nodes {
    const { core } = this.#context;
    return core.reader.read(this.#edge(this), core.variableCount);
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

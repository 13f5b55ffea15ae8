import { InputError } from "../../common/errors.js";
import type { Context } from "./context.js";
import { type Diagram, type Nodes, TERMINALS } from "./diagram.js";
import { checkSeed, describeValue } from "../../common/arguments.js";
// `f.manager` is public and a manager makes Bdds, so these two types must name each other.
import type { Manager } from "./manager.js";
import { countSolutions } from "../queries/count.js";
import { samples, shares, trueCounts } from "../queries/shares.js";
import { type Cheapest, cheapest, solutions } from "../queries/solutions.js";
import { type Cube, cubes, fold } from "../queries/walk.js";
import { isWeights, weightedCount, type Weights } from "../queries/weighted.js";
import type { Replacement } from "./renamings.js";
import type { Root } from "./roots.js";
import type { ByVariable, Variable } from "./variables.js";
import { type Edge, FALSE, TRUE } from "./edge.js";
import type { Kernel } from "./load-kernel.js";

/**
 * A handle on a Boolean function. Operations change nothing and return a new handle, which lives until its
 * scope ends or it is disposed of. Using it after that throws.
 *
 * A query's `over` lists the variables to count over, and must hold all that the function depends on. Without it,
 * they are all that the manager has now. A solution has a value for each of them, in that order.
 */
export class Bdd {
  readonly #context: Context<Manager>;
  readonly #root: Root;
  readonly #permanent: boolean;

  private constructor(context: Context<Manager>, edge: Edge, permanent: boolean) {
    this.#context = context;
    this.#root = { edge, owner: null, position: 0 };
    this.#permanent = permanent;
    if (!permanent) context.core.roots.add(this, this.#root);
  }

  /** @internal Only a terminal can be permanent, as no other node stays in place without a root. */
  static create(context: Context<Manager>, edge: Edge, permanent = false): Bdd {
    return new Bdd(context, edge, permanent);
  }

  /** @internal */
  static check(f: unknown): void {
    if (!(f instanceof Bdd)) throw new InputError(`expected a Bdd, not ${describeValue(f)}`);
  }

  /** @internal The edge of a live handle of this manager. */
  static edgeOf(context: Context<Manager>, f: Bdd): Edge {
    Bdd.check(f);
    if (f.#context !== context) throw new InputError("this Bdd belongs to another manager");
    if (f.#root.owner === null && !f.#permanent) {
      throw new InputError("this Bdd was disposed of, or its scope has ended; return it from the scope, or keep() it");
    }
    return f.#root.edge;
  }

  /** @internal */
  static moveToOuterScope(context: Context<Manager>, f: Bdd): void {
    context.core.roots.moveToOuterScope(f, f.#root);
  }

  /** @internal Where its top node is now. That holds until `moves` changes. */
  static placeOf(f: Bdd): { edge: Edge; level: number; moves: number } {
    const { core } = f.#context;
    const edge = f.#edge(f);
    return { edge, level: core.kernel.level(edge), moves: core.roots.moves };
  }

  get manager(): Manager {
    return this.#context.manager;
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

  /** The negation, in constant time. */
  not(): Bdd {
    return Bdd.create(this.#context, this.#edge(this) ^ 1);
  }

  and(g: Bdd): Bdd {
    return this.#binary("and", arguments.length, g, (kernel, f, g) => kernel.and(f, g));
  }

  or(g: Bdd): Bdd {
    return this.#binary("or", arguments.length, g, (kernel, f, g) => kernel.and(f ^ 1, g ^ 1) ^ 1);
  }

  xor(g: Bdd): Bdd {
    return this.#binary("xor", arguments.length, g, (kernel, f, g) => kernel.xor(f, g));
  }

  nand(g: Bdd): Bdd {
    return this.#binary("nand", arguments.length, g, (kernel, f, g) => kernel.and(f, g) ^ 1);
  }

  nor(g: Bdd): Bdd {
    return this.#binary("nor", arguments.length, g, (kernel, f, g) => kernel.and(f ^ 1, g ^ 1));
  }

  implies(g: Bdd): Bdd {
    return this.#binary("implies", arguments.length, g, (kernel, f, g) => kernel.and(f, g ^ 1) ^ 1);
  }

  iff(g: Bdd): Bdd {
    return this.#binary("iff", arguments.length, g, (kernel, f, g) => kernel.xor(f, g) ^ 1);
  }

  /** The difference of two sets. */
  andNot(g: Bdd): Bdd {
    return this.#binary("andNot", arguments.length, g, (kernel, f, g) => kernel.and(f, g ^ 1));
  }

  /** The generalised cofactor: agrees with this wherever `g` is true, and is often smaller. It depends on the order. */
  constrain(g: Bdd): Bdd {
    return this.#binary("constrain", arguments.length, g, (kernel, f, g) => kernel.constrain(f, g));
  }

  /** If this, then `g`, else `h`. */
  ite(g: Bdd, h: Bdd): Bdd {
    return this.#run((kernel) => kernel.ite(this.#edge(this), this.#edge(g), this.#edge(h)));
  }

  /** This function with some variables fixed: `f.restrict({ a: true })` or `f.restrict([[0, true]])`. */
  restrict(assignment: ByVariable<boolean>): Bdd {
    const literals = this.#context.variables.pairs(assignment, (value) => typeof value === "boolean", "true");
    return this.#run((kernel) => {
      // Making the cube can move nodes, so it comes before any edge is read.
      const cube = this.#context.core.cubes.of(literals);
      return kernel.restrict(this.#edge(this), cube);
    });
  }

  /** True wherever some values of these variables make this function true. */
  exists(variables: Iterable<Variable>): Bdd {
    return this.#quantify(variables, (kernel, cube) => kernel.exists(this.#edge(this), cube));
  }

  /** True wherever all values of these variables make this function true. */
  forall(variables: Iterable<Variable>): Bdd {
    return this.#quantify(variables, (kernel, cube) => kernel.exists(this.#edge(this) ^ 1, cube) ^ 1);
  }

  /** The relational product: `and(g).exists(variables)`, without building the conjunction. */
  andExists(g: Bdd, variables: Iterable<Variable>): Bdd {
    return this.#quantify(variables, (kernel, cube) => kernel.andExists(this.#edge(this), this.#edge(g), cube));
  }

  /** Puts functions in the place of variables, all at once. */
  compose(substitutions: ByVariable<Bdd>): Bdd {
    const { core, variables } = this.#context;
    const pairs = [...variables.table(substitutions, (value) => value instanceof Bdd, "g")];
    return this.#run(() =>
      core.compose(
        this.#edge(this),
        pairs.map(([variable, g]) => [variable, this.#edge(g)]),
      ),
    );
  }

  /** Puts variables in the place of variables, all at once, so two may swap. */
  rename(replacements: ByVariable<Variable>): Bdd {
    const { core, variables } = this.#context;
    const pairs = variables.replacements(replacements);
    return this.#run(() => core.renamings.apply(this.#edge(this), pairs) ?? this.#renameInAnyOrder(pairs));
  }

  #renameInAnyOrder(pairs: readonly Replacement[]): Edge {
    const { core, manager } = this.#context;
    return manager.scope(() => {
      const substitutions = pairs.map(([variable, replacement]) => [variable, manager.variable(replacement)] as const);
      return core.compose(
        this.#edge(this),
        substitutions.map(([variable, g]) => [variable, this.#edge(g)]),
      );
    });
  }

  /** The number of the variable that the top node tests, or null for a constant. */
  topVariable(): number | null {
    const { core } = this.#context;
    const edge = this.#edge(this);
    return edge > TRUE ? core.variableAt(core.kernel.level(edge)) : null;
  }

  /** The function where the top variable is false. For a constant, that is the constant. */
  low(): Bdd {
    return Bdd.create(this.#context, this.#context.core.kernel.low(this.#edge(this)));
  }

  /** The function where the top variable is true. For a constant, that is the constant. */
  high(): Bdd {
    return Bdd.create(this.#context, this.#context.core.kernel.high(this.#edge(this)));
  }

  /** Computes a value for each node from its children's, once however many paths lead to it. Returns the top node's. */
  fold<T>(atTerminal: (value: boolean) => T, atNode: (variable: number, low: T, high: T) => T): T {
    if (typeof atTerminal !== "function" || typeof atNode !== "function") {
      throw new InputError("fold takes two functions: (value) => … and (variable, low, high) => …");
    }
    return fold(this.diagram(), atTerminal, atNode);
  }

  /** One cube for each path to true. No two share a solution. The manager may be used, and this handle freed, meanwhile. */
  cubes(): Generator<Cube, void> {
    return cubes(this.diagram());
  }

  /** The numbers of the variables that it depends on, ascending. */
  support(): number[] {
    const levels = new Set(this.#nodes().levels.subarray(TERMINALS));
    return [...levels].map((level) => this.#context.core.variableAt(level)).sort((a, b) => a - b);
  }

  /** The textbook size: without complement edges or terminals. */
  nodeCount(): number {
    return this.#nodes().levels.length - TERMINALS;
  }

  /** The function's value. `values[v]` is the value of variable number v. */
  evaluate(values: readonly boolean[]): boolean {
    const { core, variables } = this.#context;
    let edge = this.#edge(this);
    while (edge > TRUE) {
      const variable = core.variableAt(core.kernel.level(edge));
      if (typeof values?.[variable] !== "boolean") {
        throw new InputError(`give true or false for ${variables.nameOf(variable)}, at index ${variable}`);
      }
      edge = values[variable] ? core.kernel.high(edge) : core.kernel.low(edge);
    }
    return edge === TRUE;
  }

  /** The number of solutions. */
  count(over?: Iterable<Variable>): bigint {
    return countSolutions(over === undefined ? this.#nodes() : this.diagram(over));
  }

  /** The solutions' total weight, each weighing the product of its values' weights, 1 unless given. Bigints give an exact result. */
  weightedCount(weights: ByVariable<Weights<number>>, over?: Iterable<Variable>): number;
  weightedCount(weights: ByVariable<Weights<bigint>>, over?: Iterable<Variable>): bigint;
  weightedCount(weights: ByVariable<Weights<number | bigint>>, over?: Iterable<Variable>): number | bigint {
    const table = this.#context.variables.table(weights, isWeights, "[0.4, 0.6]");
    return weightedCount(this.diagram(over), table);
  }

  /** For each variable, the fraction of the solutions in which it is true. */
  shares(over?: Iterable<Variable>): number[] {
    return shares(this.diagram(over));
  }

  /** For each variable, the number of solutions in which it is true. */
  trueCounts(over?: Iterable<Variable>): bigint[] {
    return trueCounts(this.diagram(over));
  }

  /** One solution, or null if there is none. */
  solution(over?: Iterable<Variable>): boolean[] | null {
    return this.solutions(over).next().value ?? null;
  }

  /** Every solution, one at a time. The manager may be used, and this handle freed, meanwhile. */
  solutions(over?: Iterable<Variable>): Generator<boolean[], void> {
    return solutions(this.diagram(over));
  }

  /** An endless stream of solutions, each as likely as any other. */
  samples(seed = 1, over?: Iterable<Variable>): Generator<boolean[], never> {
    checkSeed(seed);
    return samples(this.diagram(over), seed);
  }

  /** The solution whose true variables cost least, or null if there is none. A cost is 0 unless given, and may be negative. */
  cheapest(costs: ByVariable<number>, over?: Iterable<Variable>): Cheapest | null {
    const table = this.#context.variables.table(costs, Number.isFinite, "2.5");
    return cheapest(this.diagram(over), table);
  }

  /** @internal */
  diagram(over?: Iterable<Variable>): Diagram {
    // A generator may run operations, which move nodes, so it is read before the edge is.
    const listed = over === undefined ? undefined : this.#context.variables.distinct(over);
    return this.#context.diagram(this.#edge(this), listed);
  }

  /** Takes this handle out of every scope, so that it lives until `dispose`. */
  keep(): this {
    this.#edge(this);
    if (!this.#permanent) this.#context.core.roots.unscope(this, this.#root);
    return this;
  }

  /** Frees this handle; others on the same function are untouched. A second call does nothing. */
  dispose(): void {
    this.#context.core.roots.free(this.#root);
  }

  /** @internal In C++ and Python, `f & g` is a conjunction. Here it would quietly be 0. */
  [Symbol.toPrimitive](hint: string): string {
    if (hint === "number")
      throw new InputError("JavaScript's operators do not work on a Bdd; use and, or, xor and not");
    return "[object Bdd]";
  }

  #edge(f: Bdd): Edge {
    return Bdd.edgeOf(this.#context, f);
  }

  /** An automatic reordering may abandon `operation` and run it again, so it must read its edges itself. */
  #run(operation: (kernel: Kernel) => Edge): Bdd {
    const { core } = this.#context;
    return Bdd.create(
      this.#context,
      core.run(() => operation(core.kernel)),
    );
  }

  #binary(name: string, argumentCount: number, g: Bdd, operation: (kernel: Kernel, f: Edge, g: Edge) => Edge): Bdd {
    if (argumentCount > 1) throw new InputError(`${name} takes one Bdd; the manager's and, or and xor take a list`);
    const { core } = this.#context;
    const edge = core.run(() => operation(core.kernel, this.#edge(this), this.#edge(g)));
    return Bdd.create(this.#context, edge);
  }

  /** Making the cube can move nodes, so it comes before any edge is read. */
  #quantify(variables: Iterable<Variable>, operation: (kernel: Kernel, cube: Edge) => Edge): Bdd {
    const { core } = this.#context;
    const numbers = this.#context.variables.recurringNumbersOf(variables);
    // A cube that is kept would count toward a limit on the nodes.
    return this.#run((kernel) => operation(kernel, core.cubes.positive(numbers, core.maxNodes === Infinity)));
  }

  #nodes(): Nodes {
    const { core } = this.#context;
    return core.reader.read(this.#edge(this), core.variableCount);
  }
}

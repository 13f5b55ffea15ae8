import { InputError } from "../../common/errors.js";
import { Bdd } from "./bdd.js";
import { BitVector, MAX_WIDTH } from "../builders/bit-vector.js";
import { cardinality } from "../builders/cardinality.js";
import { Context } from "./context.js";
import { Core } from "./core.js";
import { Domain } from "../builders/domain.js";
import { checkInteger, checkOptions, describeValue, isPlainObject, toList } from "../../common/arguments.js";
import { buildExpression } from "../builders/build-expression.js";
import { parseExpression } from "../builders/expression.js";
import { areNeighbours } from "../reorder/groups.js";
import type { Variable } from "./variables.js";
import { FALSE, TRUE } from "./edge.js";
import type { Tuning } from "./load-kernel.js";
import { Zdd } from "../zdd/zdd.js";

export interface ManagerOptions {
  /** How many variables to start with, or their names. More can be added at any time. */
  variables?: number | Iterable<string>;
  maxNodes?: number;
  /** As for `setTimeout`. */
  timeout?: number;
  autoSift?: boolean;
  /** @internal */
  tuning?: Tuning;
}

export type Limits = Pick<ManagerOptions, "maxNodes" | "timeout">;

const OPTIONS: (keyof ManagerOptions)[] = ["variables", "maxNodes", "timeout", "autoSift", "tuning"];

/** Owns the variables and the nodes that its diagrams share. Its tables grow as needed. */
export class Manager {
  readonly #core: Core;
  readonly #context: Context<Manager>;
  /** The constants belong to no scope, and disposing of them does nothing. */
  readonly true: Bdd;
  readonly false: Bdd;

  constructor(options: ManagerOptions = {}) {
    checkOptions(options, OPTIONS, "{ variables: 9, maxNodes: 1e6, timeout: 10, autoSift: true }");
    this.#core = new Core(options.tuning);
    this.#context = new Context<Manager>(this, this.#core);
    this.true = Bdd.create(this.#context, TRUE, true);
    this.false = Bdd.create(this.#context, FALSE, true);
    this.addVariables(options.variables ?? 0);
    this.maxNodes = options.maxNodes ?? Infinity;
    this.autoSift = options.autoSift ?? false;
    this.setTimeout(options.timeout ?? Infinity);
  }

  get variableCount(): number {
    return this.#core.variableCount;
  }

  /** Adds variables below all others, given their count or their names. Returns their numbers. */
  addVariables(variables: number | Iterable<string>): number[] {
    return this.#context.variables.add(variables);
  }

  /** The function that is true where this variable is. */
  variable(variable: Variable): Bdd {
    const core = this.#core;
    const number = this.numberOf(variable);
    return Bdd.create(
      this.#context,
      core.run(() => core.kernel.node(core.levelOf(number), FALSE, TRUE)),
    );
  }

  numberOf(variable: Variable): number {
    return this.#context.variables.numberOf(variable);
  }

  /** x0, x1 and so on for those that were given no name. */
  nameOf(variable: Variable): string {
    return this.#context.variables.nameOf(this.numberOf(variable));
  }

  /** Adds a vector of new variables for each name. Their bits are interleaved, which keeps sums and comparisons small. */
  addBitVectors(names: Iterable<string>, width: number): BitVector[] {
    checkInteger("a width", width, 1, MAX_WIDTH);
    return this.#addInterleaved(names, width).map((bits) => new BitVector(bits.map((bit) => this.variable(bit))));
  }

  /** Adds a variable with the values 0 to `size` − 1 for each name, interleaved likewise. */
  addDomains(names: Iterable<string>, size: number): Domain[] {
    checkInteger("a domain's size", size, 1, Number.MAX_SAFE_INTEGER);
    return this.#addInterleaved(names, (size - 1).toString(2).length).map(
      (bits) => new Domain(this, size, Object.freeze(bits)),
    );
  }

  /**
   * The function of an expression; names that are new become variables. As a template's tag, it takes functions,
   * variables and booleans in its holes: manager.parse`${f} & !a`.
   */
  parse(expression: string | TemplateStringsArray, ...holes: (Bdd | Variable | boolean)[]): Bdd {
    if (typeof expression !== "string" && !Array.isArray(expression?.raw)) {
      throw new InputError(`expected an expression's text, not ${describeValue(expression)}`);
    }
    const steps = parseExpression(typeof expression === "string" ? [expression] : expression);
    return this.scope(() => {
      const operands = holes.map((hole) => {
        if (typeof hole === "boolean") return hole ? this.true : this.false;
        return typeof hole === "string" || typeof hole === "number" ? this.variable(hole) : hole;
      });
      const names = new Set(steps.flatMap((step) => (step.kind === "name" ? [step.name] : [])));
      this.addVariables([...names].filter((name) => this.#context.variables.find(name) === undefined));
      return buildExpression(this, steps, operands);
    });
  }

  /** True where all the operands are. */
  and(operands: Iterable<Bdd>): Bdd {
    return this.#combine(operands, arguments.length, TRUE, (f, g) => f.and(g));
  }

  /** True where any operand is. */
  or(operands: Iterable<Bdd>): Bdd {
    return this.#combine(operands, arguments.length, FALSE, (f, g) => f.or(g));
  }

  /** True where an odd number of the operands are. */
  xor(operands: Iterable<Bdd>): Bdd {
    return this.#combine(operands, arguments.length, FALSE, (f, g) => f.xor(g));
  }

  exactly(k: number, operands: Iterable<Bdd>): Bdd {
    checkInteger("k", k, 0);
    return cardinality(this, k, this.#deepestFirst(operands), false);
  }

  atLeast(k: number, operands: Iterable<Bdd>): Bdd {
    checkInteger("k", k, 0);
    return cardinality(this, k, this.#deepestFirst(operands), true);
  }

  atMost(k: number, operands: Iterable<Bdd>): Bdd {
    checkInteger("k", k, 0);
    const sorted = this.#deepestFirst(operands);
    return this.scope(() => cardinality(this, k + 1, sorted, true).not());
  }

  /** The family of these sets of variables. */
  family(sets: Iterable<Iterable<Variable>>): Zdd {
    return Zdd.fromSets(this.#context, sets);
  }

  /** The family with the sets of `low`, and those of `high` with `element` added. The element must be above all of theirs. */
  node(element: Variable, low: Zdd, high: Zdd): Zdd {
    return Zdd.fromChildren(this.#context, element, low, high);
  }

  /** The solutions of `f`, each as the set of its true variables. `over` is as for `count`. */
  familyOf(f: Bdd, over?: Iterable<Variable>): Zdd {
    return Zdd.fromBdd(this.#context, f, over);
  }

  /** `familyOf(f).minimal()`, without building the family of all solutions. */
  minimalSolutions(f: Bdd): Zdd {
    return Zdd.minimalSolutions(this.#context, f);
  }

  /** @internal A quicker `minimalSolutions`, which is right only if no variable's becoming true can make `f` false. */
  minimalSolutionsOfMonotone(f: Bdd): Zdd {
    return Zdd.minimalSolutionsOfMonotone(this.#context, f);
  }

  /** The variables' numbers, from the top level down. */
  get order(): number[] {
    return this.#context.order();
  }

  /** Takes every variable, from the top level down. Handles keep their functions. */
  setOrder(variables: Iterable<Variable>): void {
    const order = this.#context.variables.distinct(variables);
    if (order.length !== this.variableCount) {
      throw new InputError(`an order lists all ${this.variableCount} variables, not ${order.length}`);
    }
    const levelOf = new Map(order.map((variable, level) => [variable, level]));
    const parted = this.groups.find(
      (group) => !areNeighbours(group.map((variable) => levelOf.get(variable) as number)),
    );
    if (parted) throw new InputError(`this order parts the group of ${this.nameOf(parted[0])}; call clearGroups first`);
    this.#core.setOrder(order);
  }

  /** Keeps these variables together, and in their order, in all sifting. They must be neighbours now, and in no other group. */
  addGroup(variables: Iterable<Variable>): void {
    const core = this.#core;
    const group = this.#context.variables.distinct(variables);
    const grouped = group.find((variable) => core.groups.has(variable));
    if (grouped !== undefined) throw new InputError(`${this.nameOf(grouped)} is in a group already`);
    if (!areNeighbours(group.map((variable) => core.levelOf(variable)))) {
      throw new InputError("the variables of a group must be neighbours in the order; use setOrder first");
    }
    core.groups.add(group);
  }

  /** Each group's variables, by number, as they were given. */
  get groups(): number[][] {
    return this.#core.groups.all.map((group) => [...group]);
  }

  clearGroups(): void {
    this.#core.groups.clear();
  }

  /** Looks for an order with fewer nodes, by Rudell's sifting. Handles keep their functions. */
  sift(): void {
    this.#core.sift();
  }

  /** Whether it sifts by itself whenever the nodes have grown. */
  get autoSift(): boolean {
    return this.#core.autoSift;
  }

  set autoSift(on: boolean) {
    this.#core.autoSift = Boolean(on);
  }

  /** An operation that needs more live nodes than this throws a LimitError. */
  get maxNodes(): number {
    return this.#core.maxNodes;
  }

  set maxNodes(limit: number) {
    if (limit !== Infinity) checkInteger("maxNodes", limit, 1);
    this.#core.maxNodes = limit;
  }

  /** @internal For work that is known to be quick. */
  withoutDeadline<T>(work: () => T): T {
    const { deadline } = this.#core;
    this.#core.deadline = Infinity;
    try {
      return work();
    } finally {
      this.#core.deadline = deadline;
    }
  }

  /** Operations throw a LimitError once this many seconds have passed. Infinity lifts the deadline. */
  setTimeout(seconds: number): void {
    if (typeof seconds !== "number" || !(seconds >= 0))
      throw new InputError(`a timeout is 0 or more seconds, not ${describeValue(seconds)}`);
    this.#core.deadline = performance.now() + 1000 * seconds;
  }

  /** The nodes that live handles hold, each shared with its complement. */
  liveNodes(): number {
    return this.#core.liveNodes();
  }

  /**
   * Runs `body`, then frees the handles made in it, except those it returns: alone, or within arrays, plain
   * objects, Maps, Sets and bit vectors. These pass to the scope around it.
   */
  scope<T>(body: () => T): T {
    if (typeof body !== "function") throw new InputError(`a scope takes a function, not ${describeValue(body)}`);
    this.#core.roots.openScope();
    try {
      const result = body();
      if (result instanceof Promise) throw new InputError("a scope cannot be async: it ends when its function returns");
      for (const handle of handlesIn(result)) {
        if (handle instanceof Bdd) Bdd.moveToOuterScope(this.#context, handle);
        else Zdd.moveToOuterScope(this.#context, handle);
      }
      return result;
    } finally {
      this.#core.roots.closeScope();
    }
  }

  #combine(operands: Iterable<Bdd>, argumentCount: number, identity: number, operation: (f: Bdd, g: Bdd) => Bdd): Bdd {
    if (argumentCount > 1) throw new InputError("give one list of Bdds");
    const sorted = this.#deepestFirst(operands);
    let result = Bdd.create(this.#context, identity);
    for (const operand of sorted) {
      const before = result;
      try {
        result = operation(before, operand);
      } finally {
        before.dispose();
      }
    }
    return result;
  }

  /** For each name, its bits from the least significant. The most significant lie on top. */
  #addInterleaved(names: Iterable<string>, width: number): number[][] {
    const list = typeof names === "string" ? [names] : toList("names", names);
    const places = Array.from({ length: width }, (_, i) => width - 1 - i);
    const added = this.addVariables(places.flatMap((place) => list.map((name) => `${name}[${place}]`)));
    return list.map((_, which) => places.map((row) => added[row * list.length + which]));
  }

  /** Building from the bottom up adds to the top of a diagram. From the top down, each step would copy all of it. */
  #deepestFirst(operands: Iterable<Bdd>): Bdd[] {
    return toList("Bdds", operands)
      .map((f) => ({ f, level: this.#core.kernel.level(Bdd.edgeOf(this.#context, f)) }))
      .sort((a, b) => b.level - a.level)
      .map(({ f }) => f);
  }
}

/** The handles in what a scope returns. */
function handlesIn(result: unknown): (Bdd | Zdd)[] {
  // Iterating over a Set also visits what is added meanwhile, so this needs no recursion and survives cycles.
  const found = new Set<unknown>([result]);
  for (const value of found) {
    for (const part of partsOf(value)) if (typeof part === "object") found.add(part);
  }
  return [...found].filter((value) => value instanceof Bdd || value instanceof Zdd);
}

function partsOf(value: unknown): Iterable<unknown> {
  if (value instanceof BitVector) return value.bits;
  if (Array.isArray(value) || value instanceof Set || value instanceof Map) return value;
  return isPlainObject(value) ? Object.values(value) : [];
}

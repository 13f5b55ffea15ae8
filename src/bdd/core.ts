import { InputError } from "../common/errors.js";
import { formatCount, plural } from "../common/format.js";
import { DiagramReader } from "./diagram.js";
import { checkWhole, LimitError, show } from "./errors.js";
import { Roots } from "./roots.js";
import { Substituter } from "./substitute.js";
import { type Edge, FALSE, type Kernel, startKernel, TRUE, type Tuning } from "./wasm.js";

const MAX_VARIABLES = 1_000_000;

/** What a manager shares with its handles: the kernel, the roots and the variable order. */
export class Core {
  readonly roots = new Roots();
  readonly kernel: Kernel;
  readonly reader: DiagramReader;
  /** A value of `performance.now()`, after which operations throw. */
  deadline = Infinity;
  #maxNodes = Infinity;
  readonly #substituter: Substituter;
  /** Users speak of variables and the kernel of levels. This is the only link between them. */
  readonly #levelOfVariable: number[] = [];
  readonly #variableAtLevel: number[] = [];

  constructor(tuning?: Tuning) {
    this.kernel = startKernel(
      this.roots,
      { poll: () => this.checkDeadline(), collected: (live) => this.#collected(live) },
      tuning,
    );
    this.#substituter = new Substituter(this.kernel, this.roots);
    this.reader = new DiagramReader(this.kernel);
  }

  get variableCount(): number {
    return this.#levelOfVariable.length;
  }

  addVariables(count: number): void {
    checkWhole("The number of variables", count, 0, MAX_VARIABLES - this.variableCount);
    const total = this.variableCount + count;
    this.kernel.reserveLevels(total);
    for (let level = this.variableCount; level < total; level++) {
      this.#levelOfVariable.push(level);
      this.#variableAtLevel.push(level);
    }
  }

  levelOf(variable: number): number {
    if (Number.isInteger(variable) && variable >= 0 && variable < this.variableCount) {
      return this.#levelOfVariable[variable];
    }
    throw new InputError(
      `There is no variable ${show(variable)}: the manager has ${plural(this.variableCount, "variable")}, numbered from 0.`,
    );
  }

  variableAt(level: number): number {
    return this.#variableAtLevel[level];
  }

  /** The most live nodes. An operation may overshoot it by an eighth before a collection notices. */
  get maxNodes(): number {
    return this.#maxNodes;
  }

  set maxNodes(count: number) {
    this.#maxNodes = count;
    this.kernel.watchNodes(Math.min(count, 2 ** 30));
  }

  checkDeadline(): void {
    if (this.deadline !== Infinity && performance.now() >= this.deadline) {
      throw new LimitError("The time limit was reached: the deadline has passed.");
    }
  }

  /** Collects, so edges that are not roots go stale. The terminal is not counted. */
  liveNodes(): number {
    this.kernel.collectNow();
    return this.kernel.nodeCount() - 1;
  }

  /** Runs one public operation. It may be abandoned and run again, so it must read its edges and levels afresh. */
  run(operation: () => Edge): Edge {
    this.checkDeadline();
    return operation();
  }

  /** Replaces these variables all at once. The edges need not be roots. */
  compose(f: Edge, substitutions: readonly (readonly [variable: number, g: Edge])[]): Edge {
    const byLevel = new Map(substitutions.map(([variable, g]) => [this.levelOf(variable), g]));
    return this.#substituter.compose(f, byLevel);
  }

  #collected(live: number): void {
    if (live > this.#maxNodes) {
      throw new LimitError(`The node limit was reached: more than ${formatCount(this.#maxNodes)} nodes are live.`);
    }
  }

  /** The conjunction of these literals. It is not a root, so it must go straight into an operation. */
  cube(literals: readonly (readonly [variable: number, value: boolean])[]): Edge {
    const values = new Map<number, boolean>();
    for (const [variable, value] of literals) {
      const level = this.levelOf(variable);
      if (values.get(level) === !value) throw new InputError(`Variable ${variable} is given both true and false.`);
      values.set(level, value);
    }
    let cube = TRUE;
    for (const [level, value] of [...values].sort(([a], [b]) => b - a)) {
      cube = value ? this.kernel.node(level, FALSE, cube) : this.kernel.node(level, cube, FALSE);
    }
    return cube;
  }
}

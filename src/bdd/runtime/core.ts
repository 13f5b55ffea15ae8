import { InputError } from "../../common/errors.js";
import { formatCount, plural } from "../../common/format.js";
import { Cubes } from "./cubes.js";
import { DiagramReader } from "./diagram.js";
import { checkInteger, describeValue } from "../../common/arguments.js";
import { LimitError } from "../errors.js";
import { Groups } from "../reorder/groups.js";
import { Rebuilder } from "../reorder/rebuild.js";
import { sift } from "../reorder/sift.js";
import { Renamings } from "./renamings.js";
import { Roots } from "./roots.js";
import type { Edge } from "./edge.js";
import { type Kernel, startKernel, type Tuning } from "./load-kernel.js";

const MAX_VARIABLES = 1_000_000;
/** Automatic sifting first waits for this many live nodes. Then it waits for them to grow, to the least at any rate. */
const FIRST_SIFT = 4000;
const SIFT_GROWTH = 1.7;
const LEAST_SIFT = 1000;

/** Thrown through the kernel to abandon an operation, which `run` starts again under a new order. */
class Interruption extends Error {
  constructor(readonly reorder: () => void) {
    super();
  }
}

/** What a manager shares with its handles: the kernel, the roots and the variable order. */
export class Core {
  readonly roots = new Roots();
  readonly kernel: Kernel;
  readonly reader: DiagramReader;
  readonly cubes: Cubes;
  readonly renamings: Renamings;
  /** A value of `performance.now()`, after which operations throw. */
  deadline = Infinity;
  readonly groups = new Groups();
  /** How many times the order has changed. */
  reorderings = 0;
  #autoSift = false;
  #maxNodes = Infinity;
  /** Only a first attempt is interrupted, so every operation ends. */
  #state: "idle" | "first attempt" | "second attempt" = "idle";
  #siftAbove = FIRST_SIFT;
  /** The live nodes at the latest collection within an operation. */
  #lastLive = 0;
  readonly #rebuilder: Rebuilder;
  /** The API uses variables, and the kernel uses levels. These two lists are the only link between them. */
  readonly #levelOfVariable: number[] = [];
  #variableAtLevel: number[] = [];

  constructor(tuning?: Tuning) {
    this.kernel = startKernel(
      this.roots,
      { poll: () => this.checkDeadline(), collected: (live) => this.#collected(live) },
      tuning,
    );
    this.#rebuilder = new Rebuilder(this.kernel, this.roots);
    this.reader = new DiagramReader(this.kernel);
    const levelOf = (variable: number): number => this.levelOf(variable);
    this.cubes = new Cubes(this.kernel, this.roots.cubes, levelOf);
    this.renamings = new Renamings(this.kernel, levelOf);
  }

  get variableCount(): number {
    return this.#levelOfVariable.length;
  }

  addVariables(count: number): void {
    checkInteger("the number of variables", count, 0, MAX_VARIABLES - this.variableCount);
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
      `there is no variable ${describeValue(variable)}: the manager has ${plural(this.variableCount, "variable")}, numbered from 0`,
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
    this.cubes.forget();
    this.kernel.watchNodes(Math.min(count, 2 ** 30));
  }

  get autoSift(): boolean {
    return this.#autoSift;
  }

  set autoSift(on: boolean) {
    this.#autoSift = on;
    this.#watchForSifting();
  }

  /** The live nodes are known only at a collection, so one is due as soon as they may have passed the threshold. */
  #watchForSifting(): void {
    this.kernel.setSiftThreshold(this.#autoSift ? Math.min(this.#siftAbove, 2 ** 30) : 2 ** 30);
  }

  checkDeadline(): void {
    if (this.deadline !== Infinity && performance.now() >= this.deadline) {
      throw new LimitError("the time limit was reached: the deadline has passed", { code: "time-limit" });
    }
  }

  /** The terminal and the kept cubes are not counted. The cubes stay, since making them again would move the next sift. */
  liveNodes(): number {
    const cubes = this.roots.cubes.splice(0);
    const count = this.kernel.countLiveNodes() - 1;
    this.roots.cubes.push(...cubes);
    return count;
  }

  /** Returns the live nodes. Edges that are not roots become invalid. */
  #collect(): number {
    this.cubes.forget();
    this.kernel.collectNow();
    return this.kernel.nodeCount() - 1;
  }

  /** Runs one public operation. It may be abandoned and run again, so it must read its edges and levels afresh. */
  run(operation: () => Edge): Edge {
    this.checkDeadline();
    if (this.#state !== "idle") return operation();
    if (this.autoSift) this.#siftIfGrown();
    try {
      this.#state = "first attempt";
      return operation();
    } catch (error) {
      if (!(error instanceof Interruption)) throw error;
      this.#state = "second attempt";
      error.reorder();
      this.#checkNodeLimit(this.#lastLive);
      return operation();
    } finally {
      this.#state = "idle";
    }
  }

  /** Replaces these variables all at once. The edges need not be roots. */
  compose(f: Edge, substitutions: readonly (readonly [variable: number, g: Edge])[]): Edge {
    const byLevel = new Map(substitutions.map(([variable, g]) => [this.levelOf(variable), g]));
    return this.#rebuilder.compose(f, byLevel);
  }

  /** Top first. The old and the new nodes both count toward `maxNodes`; if a limit is reached, nothing changes. */
  setOrder(variables: readonly number[]): void {
    if (variables.every((variable, level) => variable === this.#variableAtLevel[level])) return;
    this.#checkOrderIsFree();
    const newLevels = new Array<number>(variables.length).fill(0);
    variables.forEach((variable, level) => (newLevels[this.#levelOfVariable[variable]] = level));
    this.cubes.forget();
    this.#rebuilder.permute(newLevels);
    this.#recordOrder([...variables]);
  }

  /** Never adds to the live nodes, so `maxNodes` does not stop it. If the deadline does, nothing changes. */
  sift(repeat = true): void {
    this.#checkOrderIsFree();
    this.checkDeadline();
    const before = this.#collect();
    const groups = this.groups.all.map((group) => ({
      firstLevel: group.reduce((first, variable) => Math.min(first, this.levelOf(variable)), Infinity),
      size: group.length,
    }));
    const options = { levelCount: this.variableCount, groups, repeat, poll: () => this.checkDeadline() };
    const order = sift(this.kernel, this.roots, options);
    if (order !== null) this.#recordOrder(order.map((level) => this.#variableAtLevel[level]));
    this.#lastLive = this.kernel.nodeCount() - 1;
    // Intermediate results are not sifted. If sifting barely helped, raise the threshold, or they would trigger it again.
    const barelyHelped = this.#state !== "idle" && this.#lastLive > 0.9 * before;
    this.#siftAbove = Math.max(LEAST_SIFT, SIFT_GROWTH * Math.max(this.#lastLive, barelyHelped ? this.#siftAbove : 0));
    this.#watchForSifting();
  }

  /** Reordering rewrites every node by the rules of BDDs, which would change the sets of a ZDD. */
  #checkOrderIsFree(): void {
    if (!this.roots.holdZddNodes()) return;
    throw new InputError("the order cannot change while a Zdd is live; convert it with toBdd, and dispose of it", {
      code: "order-fixed",
    });
  }

  /** While a ZDD is live, automatic sifting is put off until the nodes have doubled. Returns whether it was. */
  #putOffSifting(): boolean {
    if (!this.roots.holdZddNodes()) return false;
    this.#siftAbove = Math.max(this.#siftAbove, 2 * this.#lastLive);
    this.#watchForSifting();
    return true;
  }

  #recordOrder(variables: number[]): void {
    this.#variableAtLevel = variables;
    variables.forEach((variable, level) => (this.#levelOfVariable[variable] = level));
    this.renamings.forget();
    this.reorderings++;
  }

  /** The reordering, if any, for which to interrupt an operation in which a collection found `live` nodes. */
  protected reorderingFor(live: number): (() => void) | undefined {
    const isDue = this.autoSift && live > Math.min(this.#siftAbove, this.#maxNodes);
    if (!isDue || this.#putOffSifting()) return undefined;
    // At the limit, the alternative is an error, so more passes are worth their time.
    return () => this.sift(live > this.#maxNodes);
  }

  /** The last count may include nodes that have died since, so it is confirmed by a collection. */
  #siftIfGrown(): void {
    if (this.#lastLive <= this.#siftAbove) return;
    this.#lastLive = this.#collect();
    if (this.#lastLive > this.#siftAbove && !this.#putOffSifting()) this.sift(false);
  }

  #collected(live: number): void {
    this.#lastLive = live;
    const reorder = this.#state === "first attempt" ? this.reorderingFor(live) : undefined;
    if (reorder) throw new Interruption(reorder);
    this.#checkNodeLimit(live);
  }

  #checkNodeLimit(live: number): void {
    if (live > this.#maxNodes) {
      throw new LimitError(`the node limit was reached: more than ${formatCount(this.#maxNodes)} nodes are live`, {
        code: "node-limit",
      });
    }
  }
}

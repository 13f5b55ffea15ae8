/** Compiles clauses into a graph as #SAT solvers do: by deciding variables, with independent components and a cache. */
import { plural } from "../../../common/format.js";
import { LimitError } from "../../errors.js";
import { type Graph, GraphBuilder } from "../dnnf/graph.js";
import { SatSolver } from "../sat/solver.js";
import type { Effort } from "./effort.js";
import { indexOfLiteral, variableOf } from "./literals.js";
import { replacedVariables, type Simplified, withDefinedVariables } from "./simplify.js";

const MAX_BYTES = 750_000_000;
const STEPS_PER_REPORT = 4_000_000;
/** It is above any other score of a variable. */
const PROJECTION_PRIORITY = 2 ** 30;

export class Splitter {
  readonly #solver: SatSolver;
  readonly #builder: GraphBuilder;
  /** For each of the kernel's nodes, its copy in the graph. */
  readonly #copies: number[];
  /** For each literal, the conjunction of those that it stands for besides itself. */
  readonly #equals: number[];
  #decisions = 1;

  constructor(
    simplified: Simplified,
    projection: readonly number[] | undefined,
    private readonly effort: Effort,
  ) {
    const { clauses, representatives, tree } = simplified;
    const variableCount = representatives.length;
    const poll = (): void => effort.report("splitting", this.#decisions);
    const priorities = tree.decisionPriorities();
    for (const variable of projection ? withDefinedVariables(projection, simplified, poll) : []) {
      priorities[variable] += PROJECTION_PRIORITY;
    }
    this.#solver = new SatSolver(variableCount, clauses, poll);
    const kept = [...representatives.keys()].filter((variable) => variableOf(representatives[variable]) === variable);
    this.#solver.startSplitting(kept, priorities);
    this.#builder = new GraphBuilder(2 * variableCount);
    this.#copies = [...Array(2 * variableCount).keys()];
    this.#equals = this.#conjoinEquals(simplified);
  }

  /** Whether it has reached its limit of nodes or of memory, and cannot go on. */
  get isFull(): boolean {
    const bytes = this.#solver.bytes + this.#builder.bytes + 8 * this.#copies.length;
    return this.#decisions > this.effort.maxNodes || bytes > MAX_BYTES;
  }

  /** Works on for about this many steps, and returns the graph once it is finished. */
  advance(steps: number): Graph | undefined {
    const lastStep = this.#solver.steps + steps;
    while (!this.isFull && this.#solver.steps < lastStep) {
      const { isDone, nodes } = this.#solver.split(STEPS_PER_REPORT);
      this.#copy(nodes);
      if (!isDone || this.isFull) continue;
      return this.#builder.finish(this.#copies[this.#copies.length - 1]);
    }
    return undefined;
  }

  finish(): Graph {
    const graph = this.advance(Infinity);
    if (graph) return graph;
    const { maxNodes } = this.effort;
    throw this.#decisions > maxNodes
      ? new LimitError(`the formula needs more than ${plural(maxNodes, "node")}`, { code: "node-limit" })
      : new LimitError(`the formula's parts need more than ${MAX_BYTES / 1e6} MB`, { code: "memory-limit" });
  }

  #conjoinEquals(simplified: Simplified): number[] {
    const replaced = replacedVariables(simplified);
    return this.#copies.map((literal) => {
      const equalTo = (other: number): number =>
        2 * other + (indexOfLiteral(simplified.representatives[other]) ^ literal);
      return this.#builder.and(replaced.get(literal >> 1)?.map(equalTo) ?? []);
    });
  }

  #copy(nodes: Int32Array): void {
    const builder = this.#builder;
    const operands: number[] = [];
    for (let next = 0; next < nodes.length;) {
      const isOr = (nodes[next] & 1) === 1;
      const end = next + 1 + (nodes[next] >> 1);
      let count = 0;
      for (next++; next < end; next++) {
        const child = nodes[next];
        if (child >= this.#equals.length) operands[count++] = this.#copies[child];
        else if (isOr) operands[count++] = builder.and([child, this.#equals[child]]);
        else {
          operands[count++] = child;
          operands[count++] = this.#equals[child];
        }
      }
      this.#copies.push(builder.add(isOr, operands, count));
      if (isOr) this.#decisions++;
    }
  }
}

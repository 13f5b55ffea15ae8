/**
 * The one form to which every question about a formula is put: a graph of and, or and literal nodes (a smooth d-DNNF).
 * The children of an and share no variable. Those of an or have the same variables, and no solution in common.
 * Every node but FALSE has a solution, and children come before parents, so a question is a loop with no recursion.
 */
import { indexOfLiteral } from "../cnf/literals.js";

export interface Graph {
  /** The first nodes are the literals: twice a variable, plus 1 if it is negated. FALSE and TRUE come next. */
  readonly literalCount: number;
  readonly root: number;
  readonly isOr: Uint8Array;
  /** A node's children are those from its start up to the next node's. */
  readonly starts: Uint32Array;
  readonly children: Uint32Array;
}

export function hasSolution({ root, literalCount }: Graph): boolean {
  return root !== literalCount;
}

/** FALSE counts as one, so a graph that decides nothing has one node. */
export function decisionCount({ isOr }: Graph): number {
  return isOr.reduce((sum, one) => sum + one, 0);
}

export function childrenOf({ starts, children }: Graph, node: number): Uint32Array {
  return children.subarray(starts[node], starts[node + 1]);
}

export class GraphBuilder {
  readonly false: number;
  readonly true: number;
  #nodeCount: number;
  #isOr: Uint8Array;
  #starts: Uint32Array;
  #children: Uint32Array;

  constructor(
    private readonly literalCount: number,
    { nodes, edges } = { nodes: 2 * literalCount + 16, edges: 64 },
  ) {
    this.false = literalCount;
    this.true = literalCount + 1;
    this.#nodeCount = literalCount + 2;
    this.#isOr = new Uint8Array(nodes + 2);
    this.#starts = new Uint32Array(nodes + 2);
    this.#children = new Uint32Array(edges);
    this.#isOr[this.false] = 1;
  }

  get bytes(): number {
    return this.#isOr.byteLength + this.#starts.byteLength + this.#children.byteLength;
  }

  and(children: readonly number[]): number {
    return this.add(false, children, children.length);
  }

  or(children: readonly number[]): number {
    return this.add(true, children, children.length);
  }

  /** A node of the first `count` children. Constants are folded away, and one child stands for itself. */
  add(isOr: boolean, children: ArrayLike<number>, count: number): number {
    const neutral = isOr ? this.false : this.true;
    const absorbing = isOr ? this.true : this.false;
    const start = this.#starts[this.#nodeCount];
    this.#reserve(start + count);
    let end = start;
    for (let i = 0; i < count; i++) {
      if (children[i] === absorbing) return absorbing;
      if (children[i] !== neutral) this.#children[end++] = children[i];
    }
    if (end - start < 2) return end === start ? neutral : this.#children[start];
    this.#isOr[this.#nodeCount] = Number(isOr);
    this.#starts[this.#nodeCount + 1] = end;
    return this.#nodeCount++;
  }

  finish(root: number): Graph {
    const nodeCount = Math.max(root + 1, this.literalCount + 2);
    return {
      literalCount: this.literalCount,
      root,
      isOr: this.#isOr.subarray(0, nodeCount),
      starts: this.#starts.subarray(0, nodeCount + 1),
      children: this.#children.subarray(0, this.#starts[nodeCount]),
    };
  }

  #reserve(edges: number): void {
    if (edges > this.#children.length) this.#children = copyInto(new Uint32Array(1.5 * edges), this.#children);
    if (this.#nodeCount + 2 <= this.#starts.length) return;
    this.#isOr = copyInto(new Uint8Array(2 * this.#nodeCount), this.#isOr);
    this.#starts = copyInto(new Uint32Array(2 * this.#nodeCount), this.#starts);
  }
}

function copyInto<T extends Uint8Array | Uint32Array>(larger: T, array: T): T {
  larger.set(array);
  return larger;
}

/** The solutions in which all these literals hold. */
export function narrow(graph: Graph, literals: readonly number[]): Graph {
  if (literals.length === 0) return graph;
  const opposites = literals.map((literal) => indexOfLiteral(-literal));
  return replaceLiterals(graph, opposites, false);
}

/**
 * The assignments to these variables that extend to a solution. The graph must have been built for this projection:
 * the children of an or that has any of these variables must differ in them.
 */
export function project(graph: Graph, shown: readonly number[]): Graph {
  const isShown = new Set(shown);
  const hidden = [...Array(graph.literalCount).keys()].filter((literal) => !isShown.has(literal >> 1));
  return replaceLiterals(graph, hidden, true);
}

function replaceLiterals(graph: Graph, literals: readonly number[], value: boolean): Graph {
  const { literalCount, isOr, starts, children } = graph;
  const builder = new GraphBuilder(literalCount, { nodes: isOr.length, edges: children.length });
  const copies = new Uint32Array(isOr.length);
  for (let literal = 0; literal < literalCount; literal++) copies[literal] = literal;
  for (const literal of literals) copies[literal] = value ? builder.true : builder.false;
  const operands: number[] = [];
  for (let node = literalCount; node < isOr.length; node++) {
    let count = 0;
    for (let edge = starts[node]; edge < starts[node + 1]; edge++) operands[count++] = copies[children[edge]];
    copies[node] = builder.add(isOr[node] === 1, operands, count);
  }
  return builder.finish(copies[graph.root]);
}

/** From a diagram to a graph, and back. */
import type { Bdd } from "../../runtime/bdd.js";
import { topDown } from "../../runtime/diagram.js";
import { type Limits, Manager } from "../../runtime/manager.js";
import { diagramOfLiteral } from "../cnf/conjoin.js";
import { literalAtIndex } from "../cnf/literals.js";
import { childrenOf, type Graph, GraphBuilder } from "./graph.js";

/** The graph is over these variables, which must include those of `f`. By default it is over all. */
export function graphOfDiagram(f: Bdd, variables?: readonly number[]): Graph {
  const diagram = f.diagram(variables);
  const { levels, lows, highs, variableAt } = diagram;
  const builder = new GraphBuilder(2 * f.manager.variableCount);
  const freeLevels = rangeConjunctions(
    variableAt.map((variable) => builder.or([2 * variable, 2 * variable + 1])),
    builder,
  );
  // Going up from the bottom, each node's copy is extended to its latest parent's level, so that the levels that
  // edges skip are added to it only once.
  const copies = new Uint32Array(levels.length);
  copies.set([builder.false, builder.true]);
  const extendedTo = levels.slice();
  const extend = (node: number, level: number): number => {
    if (node !== 0 && level < extendedTo[node]) {
      copies[node] = builder.and([...freeLevels(level, extendedTo[node]), copies[node]]);
      extendedTo[node] = level;
    }
    return copies[node];
  };
  for (const node of topDown(diagram).reverse()) {
    const level = levels[node];
    const high = builder.and([2 * variableAt[level], extend(highs[node], level + 1)]);
    copies[node] = builder.or([high, builder.and([2 * variableAt[level] + 1, extend(lows[node], level + 1)])]);
  }
  return builder.finish(extend(diagram.root, 0));
}

/** A segment tree: the nodes from one index up to another, as logarithmically many conjunctions. */
function rangeConjunctions(nodes: number[], builder: GraphBuilder): (from: number, to: number) => number[] {
  const tree = [...nodes, ...nodes];
  const nodeAt = (place: number): number => {
    if (place < nodes.length && tree[place] === nodes[place]) {
      tree[place] = builder.and([nodeAt(2 * place), nodeAt(2 * place + 1)]);
    }
    return tree[place];
  };
  return (from, to) => {
    const first: number[] = [];
    const last: number[] = [];
    for (let left = from + nodes.length, right = to + nodes.length; left < right; left >>= 1, right >>= 1) {
      if (left & 1) first.push(nodeAt(left++));
      if (right & 1) last.unshift(nodeAt(--right));
    }
    return [...first, ...last];
  };
}

/** In a new manager of the named variables. Any others are left out, so the named ones must fix their values. */
export function diagramOfGraph(graph: Graph, names: readonly string[], limits: Limits): Bdd {
  const { literalCount, root, isOr } = graph;
  const manager = new Manager({ ...limits, variables: [...names] });
  const named = firstUses(graph).filter((variable) => variable < names.length);
  manager.setOrder([...new Set([...named, ...names.keys()])]);
  return manager.scope(() => {
    const diagrams = Array.from({ length: literalCount }, (_, literal) =>
      literal >> 1 < names.length ? diagramOfLiteral(manager, literalAtIndex(literal)) : manager.true,
    );
    for (let node = literalCount; node <= root; node++) {
      const operands = Array.from(childrenOf(graph, node), (child) => diagrams[child]);
      diagrams.push(isOr[node] ? manager.or(operands) : manager.and(operands));
    }
    return diagrams[root];
  });
}

/** The variables as a walk from the root meets them, which keeps those of an independent part together. */
function firstUses(graph: Graph): number[] {
  const variables: number[] = [];
  const isVisited = new Uint8Array(graph.isOr.length);
  const pending = [graph.root];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (isVisited[node]) continue;
    isVisited[node] = 1;
    if (node < graph.literalCount) variables.push(node >> 1);
    for (const child of childrenOf(graph, node).toSorted().reverse()) pending.push(child);
  }
  return variables;
}

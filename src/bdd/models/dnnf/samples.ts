/** Solutions that are read off the graph: random ones, and the best one. Each lists its literals. There must be one. */
import { Random } from "../../../common/random.js";
import { plus, ratio, scaled, type Scaled, times } from "../../queries/scaled.js";
import type { Graph } from "./graph.js";

/**
 * An endless stream of solutions, each as likely as any other. A literal that no or chose takes a random number too, so
 * that a diagram's graph gives the samples that `Bdd.samples` does.
 */
export function* uniformSolutions(graph: Graph, seed: number): Generator<number[], never> {
  const { literalCount, root, isOr, starts, children } = graph;
  const counts = Array<Scaled>(literalCount).fill(scaled(1));
  for (let node = literalCount; node <= root; node++) {
    let count = scaled(isOr[node] ? 0 : 1);
    for (let edge = starts[node]; edge < starts[node + 1]; edge++) {
      if (isOr[node]) count = plus(count, counts[children[edge]]);
      else if (children[edge] >= literalCount) count = times(count, counts[children[edge]]);
    }
    counts.push(count);
  }
  const random = new Random(seed, "samples");
  let wasChosen = false;
  const passLiteral = (): void => {
    if (!wasChosen) random.fraction();
    wasChosen = false;
  };
  const pickChild = (node: number): number => {
    wasChosen = true;
    let left = random.fraction();
    let edge = starts[node];
    while (edge + 1 < starts[node + 1] && (left -= ratio(counts[children[edge]], counts[node])) >= 0) edge++;
    return children[edge];
  };
  for (;;) yield follow(graph, pickChild, passLiteral);
}

/** The solution whose literals have the highest total gain. A gain of −Infinity forbids a literal. */
export function bestSolution(graph: Graph, gains: Float64Array): number[] {
  const { literalCount, root, isOr, starts, children } = graph;
  const totals = new Float64Array(isOr.length);
  totals.set(gains);
  for (let node = literalCount; node <= root; node++) {
    let total = isOr[node] ? -Infinity : 0;
    for (let edge = starts[node]; edge < starts[node + 1]; edge++) {
      total = isOr[node] ? Math.max(total, totals[children[edge]]) : total + totals[children[edge]];
    }
    totals[node] = total;
  }
  return follow(graph, (node) => {
    let edge = starts[node];
    while (totals[children[edge]] !== totals[node]) edge++;
    return children[edge];
  });
}

function follow(
  { literalCount, root, isOr, starts, children }: Graph,
  pickChild: (or: number) => number,
  passLiteral = (): void => {},
): number[] {
  const literals: number[] = [];
  const pending = [root];
  for (let node = pending.pop(); node !== undefined; node = pending.pop()) {
    if (node < literalCount) {
      literals.push(node);
      passLiteral();
    } else if (isOr[node]) pending.push(pickChild(node));
    else for (let edge = starts[node + 1] - 1; edge >= starts[node]; edge--) pending.push(children[edge]);
  }
  return literals;
}

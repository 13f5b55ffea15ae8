/** What a question sees of a formula under a choice, whether it was built as one diagram or was split. */
import type { Bdd } from "../runtime/bdd.js";
import { narrowDiagram } from "./choice.js";
import { graphOfDiagram } from "./dnnf/diagrams.js";
import { decisionCount, type Graph, narrow, project } from "./dnnf/graph.js";

export interface Solutions {
  graph: Graph;
  /** The size that users are told. */
  nodes: number;
  /** A split formula has only the projection that it was built for. */
  projectedOnto(variables: readonly number[]): Graph;
}

export function solutionsOfSplit(split: Graph, literals: readonly number[]): Solutions {
  const graph = narrow(split, literals);
  return { graph, nodes: decisionCount(graph), projectedOnto: (variables) => project(graph, variables) };
}

/** With a `timeout`, a projection has that many seconds from its own start, in place of the manager's deadline. */
export function solutionsOfDiagram(f: Bdd, literals: readonly number[], timeout?: number): Solutions {
  const { manager } = f;
  const timed = (work: () => Bdd): Bdd => {
    if (timeout === undefined) return work();
    return manager.withoutDeadline(() => {
      manager.setTimeout(timeout);
      return work();
    });
  };
  const withNarrowed = <T>(read: (narrowed: Bdd) => T): T => {
    let result: T | undefined;
    // The result is not returned from the scope, which would search all of it for handles.
    manager.scope(() => void (result = read(narrowDiagram(f, literals))));
    return result as T;
  };
  return {
    ...withNarrowed((narrowed) => ({ graph: graphOfDiagram(narrowed), nodes: narrowed.nodeCount() })),
    projectedOnto: (variables) =>
      withNarrowed((narrowed) => {
        const isShown = new Set(variables);
        const hidden = narrowed.support().filter((one) => !isShown.has(one));
        return graphOfDiagram(
          timed(() => narrowed.exists(hidden)),
          variables,
        );
      }),
  };
}

/** Orders of a tree's events. Each is depth first, which keeps an independent subtree's events together. */
import { DepthFirstWalk } from "../depth-first.js";
import { type FaultTree, inputsOf } from "./tree.js";

/** They differ in which input of a gate comes first. Each is far better than the others on some real trees. */
export function candidateOrders({ nodes }: FaultTree): number[][] {
  /** The events under each node, with one that is used twice counted twice. */
  const weights: number[] = [];
  const uses = new Uint32Array(nodes.length);
  for (const node of nodes) {
    const inputs = inputsOf(node);
    weights.push(inputs.length === 0 ? 1 : inputs.reduce((sum, input) => sum + weights[input], 0));
    for (const input of inputs) uses[input]++;
  }
  const isUnsharedEvent = (index: number): boolean => nodes[index].kind === "event" && uses[index] === 1;
  // Such an event costs one node on top of its gate's diagram, but a copy of that diagram at the bottom.
  const unsharedFirst = (a: number, b: number): number => Number(isUnsharedEvent(b)) - Number(isUnsharedEvent(a));
  const lightestFirst = (a: number, b: number): number => weights[a] - weights[b];
  const heaviestFirst = (a: number, b: number): number => unsharedFirst(a, b) || weights[b] - weights[a];

  return [lightestFirst, heaviestFirst, unsharedFirst].map((compare) =>
    new DepthFirstWalk((index: number) => inputsOf(nodes[index]).toSorted(compare))
      .childrenFirst([nodes.length - 1])
      .map((index) => nodes[index])
      .filter((node) => node.kind === "event")
      .map(({ event }) => event),
  );
}

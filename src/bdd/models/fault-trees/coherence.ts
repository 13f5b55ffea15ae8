import type { Bdd } from "../../runtime/bdd.js";
import type { FaultTree, Gate } from "./tree.js";

/** The connectives in neither list may work both ways. */
const MONOTONE = new Set<Gate["kind"]>(["and", "or", "atleast"]);
const NEGATING = new Set<Gate["kind"]>(["not", "nand", "nor"]);

/** Whether no event's occurrence can ever undo the top event, `f`. Only the events that some gate negates are tested. */
export function isCoherent({ nodes }: FaultTree, f: Bdd): boolean {
  // Whether each node's becoming true may cause the top event, and whether it may undo it.
  const mayCause = new Uint8Array(nodes.length);
  const mayUndo = new Uint8Array(nodes.length);
  mayCause[nodes.length - 1] = 1;
  for (let index = nodes.length - 1; index >= 0; index--) {
    const node = nodes[index];
    if (!("inputs" in node)) continue;
    for (const input of node.inputs) {
      if (!NEGATING.has(node.kind)) {
        mayCause[input] |= mayCause[index];
        mayUndo[input] |= mayUndo[index];
      }
      if (!MONOTONE.has(node.kind)) {
        mayCause[input] |= mayUndo[index];
        mayUndo[input] |= mayCause[index];
      }
    }
  }
  const undoes = (event: number): boolean =>
    f.manager.scope(() => !f.restrict([[event, false]]).implies(f.restrict([[event, true]])).isTrue);
  return !nodes.some((node, index) => node.kind === "event" && mayUndo[index] && undoes(node.event));
}

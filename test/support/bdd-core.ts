/** For tests of the BDD core, below its handles. */
import { TRUE } from "../../src/bdd/runtime/load-kernel.js";

/** Runs an operation and makes its result a root. */
export function hold(core, operation) {
  const root = { edge: core.run(operation), owner: null, position: 0, handle: {} };
  core.roots.add(root.handle, root);
  return root;
}

export function orderOf(core) {
  return Array.from({ length: core.variableCount }, (_, level) => core.variableAt(level));
}

export function valueOf(core, { edge }, isTrue) {
  const { kernel } = core;
  while (edge > TRUE) edge = isTrue(core.variableAt(kernel.level(edge))) ? kernel.high(edge) : kernel.low(edge);
  return edge === TRUE;
}

/** For tests of the BDD core, below its handles. */
import { onTestFinished } from "vitest";
import { Core } from "../../src/bdd/runtime/core.js";
import { TRUE } from "../../src/bdd/runtime/edge.js";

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

/** Until the test ends, every core scrambles its order at each nth operation start or collection within an operation. */
export function scrambleOrderEvery(n) {
  const { run, reorderingFor } = Core.prototype;
  let chances = 0;
  let depth = 0;
  const isDue = () => ++chances % n === 0;
  Object.assign(Core.prototype, {
    run(operation) {
      if (depth === 0 && isDue()) scramble(this);
      depth++;
      try {
        return run.call(this, operation);
      } finally {
        depth--;
      }
    },
    reorderingFor(live) {
      return isDue() ? () => scramble(this) : reorderingFor.call(this, live);
    },
  });
  onTestFinished(() => void Object.assign(Core.prototype, { run, reorderingFor }));
}

/** Puts the odd levels first, reversed, and then the even ones. */
function scramble(core) {
  const levels = (parity) => orderOf(core).filter((_, level) => level % 2 === parity);
  core.setOrder([...levels(1).reverse(), ...levels(0)]);
}

import type { Core } from "../runtime/core.js";
import { type Edge, FALSE } from "../runtime/edge.js";

/** The ZDD of these sets of variables. They are united in pairs, since adding them one by one could take quadratic time. */
export function buildFamily(core: Core, sets: readonly (readonly number[])[]): Edge {
  const parts = new Uint32Array(sets.length);
  return core.roots.withRoots(parts, () => {
    // The ZDD of one set has the very nodes of the BDD of its variables' conjunction.
    sets.forEach((set, i) => (parts[i] = core.cubes.positive(set, false)));
    for (let gap = 1; gap < parts.length; gap *= 2) {
      for (let i = 0; i + gap < parts.length; i += 2 * gap) {
        parts[i] = core.kernel.zddUnion(parts[i], parts[i + gap]);
        parts[i + gap] = FALSE;
      }
    }
    return parts[0] ?? FALSE;
  });
}

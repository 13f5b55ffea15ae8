import type { Bdd } from "../../runtime/bdd.js";
import type { CircuitDiagrams } from "./diagrams.js";

/** Neighbouring parts are joined while they stay this small: fewer steps in an image, but none of them huge. */
const MAX_CLUSTER_NODES = 500;

interface Cluster {
  relation: Bdd;
  /** The state and input variables that no later cluster depends on. */
  quantified: number[];
}

/**
 * A partitioned transition relation with early quantification (Burch, Clarke and Long, 1991). The parts are never
 * joined into one diagram, and an image quantifies each variable straight after the last part that depends on it.
 */
export class TransitionRelation {
  readonly #clusters: Cluster[];
  readonly #nextToState: [number, number][];

  /** The relation is the conjunction of the `parts`, which it disposes of. */
  constructor(diagrams: CircuitDiagrams, parts: Bdd[]) {
    const { inputVariables, stateVariables, nextVariables } = diagrams;
    const next = new Set(nextVariables);
    const supportOf = (part: Bdd): number[] => part.support().filter((variable) => !next.has(variable));
    const relations = joinSmallNeighbours(scheduleParts(parts.map(supportOf)).map((index) => parts[index]));

    const firstUse = new Map<number, number>();
    const lastUse = new Map(stateVariables.map((variable) => [variable, 0]));
    relations.forEach((relation, index) => {
      for (const variable of supportOf(relation)) {
        if (!firstUse.has(variable)) firstUse.set(variable, index);
        lastUse.set(variable, index);
      }
    });
    // A set of states depends on no input, so an input that only one cluster reads is quantified once and for all.
    const local = new Set(inputVariables.filter((variable) => firstUse.get(variable) === lastUse.get(variable)));
    const endingAt = relations.map((): number[] => []);
    for (const [variable, index] of lastUse) endingAt[index].push(variable);
    this.#clusters = relations.map((joined, index) => {
      const relation = joined.exists(endingAt[index].filter((variable) => local.has(variable)));
      joined.dispose();
      return { relation, quantified: endingAt[index].filter((variable) => !local.has(variable)) };
    });
    this.#nextToState = nextVariables.map((variable, i) => [variable, stateVariables[i]]);
  }

  /** The states that are one step from these. */
  image(states: Bdd): Bdd {
    let product = states;
    for (const { relation, quantified } of this.#clusters) {
      const before = product;
      product = before.andExists(relation, quantified);
      if (before !== states) before.dispose();
    }
    const image = product.rename(this.#nextToState);
    product.dispose();
    return image;
  }
}

function joinSmallNeighbours([first, ...others]: Bdd[]): Bdd[] {
  const clusters = [first];
  for (const part of others) {
    const last = clusters[clusters.length - 1];
    const joined = isSmall(last) && isSmall(part) ? last.and(part) : undefined;
    if (joined && isSmall(joined)) {
      clusters[clusters.length - 1] = joined;
      last.dispose();
      part.dispose();
    } else {
      joined?.dispose();
      clusters.push(part);
    }
  }
  return clusters;
}

function isSmall(f: Bdd): boolean {
  return f.nodeCount() <= MAX_CLUSTER_NODES;
}

/**
 * Chooses the order in which an image computation conjoins the parts.
 * Takes, for each part, the variables that it reads and that are to be quantified. Returns the parts' indexes. The
 * variable with the fewest readers goes first, with all of them, so that it can be quantified soon.
 */
function scheduleParts(supports: readonly (readonly number[])[]): number[] {
  const readers = new Map<number, number[]>();
  supports.forEach((support, part) => {
    for (const variable of support) {
      if (!readers.has(variable)) readers.set(variable, []);
      readers.get(variable)?.push(part);
    }
  });
  const fewestFirst = [...readers.values()].sort((a, b) => a.length - b.length);
  return [...new Set([...fewestFirst.flat(), ...supports.keys()])];
}

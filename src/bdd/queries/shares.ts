/** Uniform sampling, and how often each variable is true among the solutions. */
import { InputError } from "../../common/errors.js";
import { Random } from "../../common/random.js";
import { checkSeed } from "../../common/arguments.js";
import { type Diagram, TERMINALS, topDown } from "../runtime/diagram.js";
import { plus, ratio, scaled, times } from "./scaled.js";
import { walk } from "./solutions.js";
import type { Skipped } from "./weighted.js";

/** For each node, the fraction of its solutions that take its high edge. */
function highProbabilities({ root, lows, highs }: Diagram, skipped: Skipped): Float64Array {
  if (root === 0) throw new InputError("the function has no solution");
  // A BDD's node holds its share of all assignments, which skipped levels do not change. A ZDD's holds its count.
  const factor = scaled(skipped === "either" ? 0.5 : 1);
  const densities = [scaled(0), scaled(1)];
  const probabilities = new Float64Array(lows.length);
  for (let node = TERMINALS; node < lows.length; node++) {
    const both = plus(densities[lows[node]], densities[highs[node]]);
    probabilities[node] = ratio(densities[highs[node]], both);
    densities[node] = times(both, factor);
  }
  return probabilities;
}

export function samples(diagram: Diagram, seed: number): Generator<boolean[], never> {
  const probabilities = highProbabilities(diagram, "either");
  const random = new Random(seed, "samples");
  return (function* () {
    for (;;) yield walk(diagram, (node) => random.fraction() < (node === undefined ? 0.5 : probabilities[node]));
  })();
}

/** Samples of a ZDD's sets. Each takes time for its own path alone, however many variables there are. */
export function sampleSets(diagram: Diagram, seed: number): Generator<number[], never> {
  const { root, levels, lows, highs, variableAt } = diagram;
  checkSeed(seed);
  if (root === 0) throw new InputError("the family has no set");
  const probabilities = highProbabilities(diagram, "false");
  const random = new Random(seed, "samples");
  return (function* () {
    for (;;) {
      const set: number[] = [];
      for (let node = root; node >= TERMINALS;) {
        const isChosen = random.fraction() < probabilities[node];
        if (isChosen) set.push(variableAt[levels[node]]);
        node = isChosen ? highs[node] : lows[node];
      }
      yield set.sort((a, b) => a - b);
    }
  })();
}

/** Solutions that skip a variable are half true, half false. */
export function shares(diagram: Diagram): number[] {
  const { root, levels, lows, highs, solutionIndexAt } = diagram;
  const probabilities = highProbabilities(diagram, "either");
  // The fraction of all solutions whose path passes through each node.
  const flow = new Float64Array(levels.length);
  const lowFlow = new Float64Array(solutionIndexAt.length);
  const highFlow = new Float64Array(solutionIndexAt.length);
  /** The deepest level that an edge from each level reaches. */
  const reach = new Uint32Array(solutionIndexAt.length);
  flow[root] = 1;
  for (const node of topDown(diagram)) {
    const level = levels[node];
    const low = flow[node] * (1 - probabilities[node]);
    const high = flow[node] * probabilities[node];
    flow[lows[node]] += low;
    flow[highs[node]] += high;
    lowFlow[level] += low;
    highFlow[level] += high;
    for (const child of [lows[node], highs[node]])
      if (child !== 0) reach[level] = Math.max(reach[level], levels[child]);
  }

  const result = Array<number>(solutionIndexAt.length);
  let skippedUntil = levels[root];
  solutionIndexAt.forEach((slot, level) => {
    const low = lowFlow[level];
    const high = highFlow[level];
    // Without a skip, this form gives exactly 0 and 1 for a variable that never varies.
    result[slot] = level < skippedUntil ? (1 + high - low) / 2 : high / (low + high);
    skippedUntil = Math.max(skippedUntil, reach[level]);
  });
  return result;
}

/** For each variable, exactly how many solutions make it true. */
export function trueCounts(diagram: Diagram): bigint[] {
  const { root, levels, lows, highs, solutionIndexAt } = diagram;
  const skipped = (node: number, child: number): bigint => BigInt(levels[child] - levels[node] - 1);
  const counts = [0n, 1n];
  const through = (node: number, child: number): bigint => counts[child] << skipped(node, child);
  for (let node = TERMINALS; node < levels.length; node++)
    counts[node] = through(node, lows[node]) + through(node, highs[node]);

  // The true solutions less the false ones. Those that skip the variable cancel.
  const surplus = solutionIndexAt.map(() => 0n);
  const paths = counts.map(() => 0n);
  paths[root] = 1n << BigInt(levels[root]);
  const total = paths[root] * counts[root];
  for (const node of topDown(diagram)) {
    surplus[solutionIndexAt[levels[node]]] += paths[node] * (through(node, highs[node]) - through(node, lows[node]));
    for (const child of [lows[node], highs[node]])
      if (child >= TERMINALS) paths[child] += paths[node] << skipped(node, child);
    paths[node] = counts[node] = 0n;
  }
  // Most variables of a wide function may be free, and one bigint serves them all.
  const half = total >> 1n;
  return surplus.map((more) => (more === 0n ? half : (total + more) >> 1n));
}

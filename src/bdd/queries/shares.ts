/** How the solutions divide: at each node, and over each variable. */
import { InputError } from "../../common/errors.js";
import { Random } from "../../common/random.js";
import { type Diagram, TERMINALS, topDown } from "../runtime/diagram.js";
import { plus, ratio, scaled, times } from "./scaled.js";
import { walk } from "./solutions.js";

/** For each node, the part of its solutions that take its high edge. */
function highOdds({ root, lows, highs }: Diagram): Float64Array {
  if (root === 0) throw new InputError("the function has no solution");
  const half = scaled(0.5);
  const densities = [scaled(0), scaled(1)];
  const odds = new Float64Array(lows.length);
  for (let node = TERMINALS; node < lows.length; node++) {
    const both = plus(densities[lows[node]], densities[highs[node]]);
    odds[node] = ratio(densities[highs[node]], both);
    densities[node] = times(both, half);
  }
  return odds;
}

export function samples(diagram: Diagram, seed: number): Generator<boolean[], never> {
  const odds = highOdds(diagram);
  const random = new Random(seed, "samples");
  return (function* () {
    for (;;) yield walk(diagram, (node) => random.fraction() < (node === undefined ? 0.5 : odds[node]));
  })();
}

/** Solutions that skip a variable are half true, half false. */
export function shares(diagram: Diagram): number[] {
  const { root, levels, lows, highs, slotAt } = diagram;
  const odds = highOdds(diagram);
  const flow = new Float64Array(levels.length);
  const [lowFlow, highFlow] = [new Float64Array(slotAt.length), new Float64Array(slotAt.length)];
  /** The deepest level that an edge from each level reaches. */
  const reach = new Uint32Array(slotAt.length);
  flow[root] = 1;
  for (const node of topDown(diagram)) {
    const level = levels[node];
    const [low, high] = [flow[node] * (1 - odds[node]), flow[node] * odds[node]];
    flow[lows[node]] += low;
    flow[highs[node]] += high;
    lowFlow[level] += low;
    highFlow[level] += high;
    for (const child of [lows[node], highs[node]])
      if (child !== 0) reach[level] = Math.max(reach[level], levels[child]);
  }

  const result = Array<number>(slotAt.length);
  let skippedUntil = levels[root];
  slotAt.forEach((slot, level) => {
    const [low, high] = [lowFlow[level], highFlow[level]];
    // Without a skip, this form gives exactly 0 and 1 for a variable that never varies.
    result[slot] = level < skippedUntil ? (1 + high - low) / 2 : high / (low + high);
    skippedUntil = Math.max(skippedUntil, reach[level]);
  });
  return result;
}

/** For each variable, exactly how many solutions make it true. */
export function trueCounts(diagram: Diagram): bigint[] {
  const { root, levels, lows, highs, slotAt } = diagram;
  const skipped = (node: number, child: number): bigint => BigInt(levels[child] - levels[node] - 1);
  const counts = [0n, 1n];
  const through = (node: number, child: number): bigint => counts[child] << skipped(node, child);
  for (let node = TERMINALS; node < levels.length; node++)
    counts[node] = through(node, lows[node]) + through(node, highs[node]);

  // The true solutions less the false ones. Those that skip the variable cancel.
  const surplus = slotAt.map(() => 0n);
  const paths = counts.map(() => 0n);
  paths[root] = 1n << BigInt(levels[root]);
  const total = paths[root] * counts[root];
  for (const node of topDown(diagram)) {
    surplus[slotAt[levels[node]]] += paths[node] * (through(node, highs[node]) - through(node, lows[node]));
    for (const child of [lows[node], highs[node]])
      if (child >= TERMINALS) paths[child] += paths[node] << skipped(node, child);
    paths[node] = counts[node] = 0n;
  }
  // Most variables of a wide function may be free, and one bigint serves them all.
  const half = total >> 1n;
  return surplus.map((more) => (more === 0n ? half : (total + more) >> 1n));
}

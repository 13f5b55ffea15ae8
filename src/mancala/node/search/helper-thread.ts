/** A helper thread of threaded-search.ts. It posts twice: 0 when it is ready, and its node count when it has finished. */
import { parentPort, workerData } from "node:worker_threads";
import { MAX_DEPTH } from "../../defaults.js";
import { IterativeDeepening } from "../../engine/iterative-deepening.js";
import { Kernel, kernelIn } from "../../engine/kernel.js";
import { type HelperData, Phase } from "./shared-state.js";

/** Multiples of the golden ratio spread any number of threads evenly over the moves. */
const GOLDEN_RATIO = 0.618;

const { module, memory, rules, position, history, everyMove, phase, ...options } = workerData as HelperData;
const kernel = new Kernel(rules, kernelIn(module, memory), options);
kernel.shouldStop = () => Atomics.load(phase, 0) === Phase.finished;
const deepening = new IterativeDeepening(kernel, position, history);
parentPort?.postMessage(0);

Atomics.wait(phase, 0, Phase.starting);
for (let depth = 1; depth <= MAX_DEPTH && !deepening.solved && !kernel.shouldStop(); depth++) {
  if (everyMove) {
    // Each helper starts at a different move, so that its result is in the table when the main thread gets there.
    const { scoredMoves } = deepening;
    const first = Math.floor((options.thread * GOLDEN_RATIO * scoredMoves.length) % scoredMoves.length);
    scoredMoves.push(...scoredMoves.splice(0, first));
    deepening.deepenAll(depth);
  } else {
    deepening.deepenBest(depth);
  }
}
parentPort?.postMessage(kernel.exports.movesPlayed());

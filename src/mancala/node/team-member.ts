/** A helping thread of team.ts. It reports twice: 0 when it is ready, then the moves it has played. */
import { parentPort, workerData } from "node:worker_threads";
import { Deepening } from "../engine/deepening.js";
import { Kernel, kernelIn } from "../engine/kernel.js";
import { MAX_DEPTH } from "../engine/search.js";
import type { Assignment } from "./team.js";

const { module, memory, rules, position, everyMove, thread, tableMegabytes, phase } = workerData as Assignment;
const kernel = new Kernel(rules, kernelIn(module, memory), tableMegabytes, thread);
kernel.shouldStop = () => Atomics.load(phase, 0) === 2;
const deepening = new Deepening(kernel, position, []);
parentPort?.postMessage(0);

Atomics.wait(phase, 0, 0);
for (let depth = 1; depth <= MAX_DEPTH && !deepening.settled && !kernel.shouldStop(); depth++) {
  if (everyMove) {
    // Starting elsewhere in the list, it has a move done by the time the leader gets there.
    const { verdicts } = deepening;
    verdicts.push(...verdicts.splice(0, Math.floor((thread * 0.618 * verdicts.length) % verdicts.length)));
    deepening.deepenAll(depth);
  } else {
    deepening.deepenBest(depth);
  }
}
parentPort?.postMessage(kernel.exports.movesPlayed());

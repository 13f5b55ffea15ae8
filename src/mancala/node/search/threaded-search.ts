/** Lazy SMP: all threads search the same position, and help each other only through the transposition table. */
import { once } from "node:events";
import type { Worker } from "node:worker_threads";
import { checkInteger } from "../../../common/arguments.js";
import { cpuSeconds } from "../../../common/cpu-clock.js";
import { startWorker } from "../../../common/node/worker-threads.js";
import { lazyModule } from "../../../common/wasm.js";
import { MAX_SEARCH_THREADS } from "../../defaults.js";
import { checkTableSize } from "../../engine/base-engine.js";
import { Engine } from "../../engine/engine.js";
import { formFor, Kernel, kernelIn } from "../../engine/kernel.js";
import { deadlineFor, runSearch, type SearchOptions, type SearchResult } from "../../engine/search.js";
import { checkPlayable } from "../../game.js";
import { type GameState, sum } from "../../position.js";
import type { Rules } from "../../rules.js";
import { base64 as packedBytes } from "../../shared-packed-kernel.generated.js";
import { base64 as wideBytes } from "../../shared-wide-kernel.generated.js";
import { chooseWeights } from "../../weights/choose-weights.js";
import type { Weights } from "../../weights/weights.js";
import { type HelperData, Phase } from "./shared-state.js";

export interface ThreadedSearchOptions extends SearchOptions {
  /** The calling thread is one of them. 1 unless given. */
  threads?: number;
  /** The size of the transposition table, rounded down to a power of two: 64 unless given. */
  tableMegabytes?: number;
  /** As for an `Engine`. */
  weights?: Weights;
}

const modules = { packed: lazyModule(packedBytes), wide: lazyModule(wideBytes) };
/** As in kernel/builds.json. */
const MAX_PAGES = 32_768;

/**
 * One search, with a new table. The calling thread is busy until it ends.
 * `seconds` is the CPU time of each thread, and the result's `nodes` is the total of all threads.
 */
export async function searchWithThreads(
  rules: Rules,
  position: GameState,
  options: ThreadedSearchOptions = {},
): Promise<SearchResult> {
  const { threads = 1, tableMegabytes = 64, history = [], everyMove = false } = options;
  checkInteger("threads", threads, 1, MAX_SEARCH_THREADS);
  if (threads === 1) return new Engine({ rules, tableMegabytes, weights: options.weights }).search(position, options);

  checkTableSize(tableMegabytes);
  checkPlayable(rules, position);
  const module = modules[formFor(position.board)]();
  const memory = new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true });
  const weights = chooseWeights(rules, options.weights);
  const kernel = new Kernel(rules, kernelIn(module, memory), { tableMegabytes, weights });

  const phase = new Int32Array(new SharedArrayBuffer(4));
  const setPhase = (next: number): void => {
    Atomics.store(phase, 0, next);
    Atomics.notify(phase, 0);
  };
  const shared = { module, memory, rules, weights, position, history, everyMove, tableMegabytes, phase };
  const helpers = Array.from({ length: threads - 1 }, (_, i) =>
    startWorker<HelperData>(new URL("helper-thread.js", import.meta.url), { ...shared, thread: i + 1 }),
  );
  try {
    await nextMessages(helpers);
    const helperNodes = nextMessages(helpers);
    setPhase(Phase.searching);
    const deadline = deadlineFor(options, () => cpuSeconds() / threads);
    const result = runSearch(kernel, position, options, deadline);
    setPhase(Phase.finished);
    return { ...result, nodes: result.nodes + sum(await helperNodes) };
  } finally {
    setPhase(Phase.finished);
  }
}

function nextMessages(helpers: readonly Worker[]): Promise<number[]> {
  return Promise.all(helpers.map(async (helper) => (await once(helper, "message"))[0] as number));
}

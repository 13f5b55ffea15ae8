/** A search on several threads ("lazy SMP"): all search the same position, and help each other only through the table. */
import { once } from "node:events";
import { Worker } from "node:worker_threads";
import { lazyModule } from "../../common/wasm.js";
import { defaultClock } from "../engine/clock.js";
import { formFor, Kernel, kernelIn } from "../engine/kernel.js";
import { deadlineFor, runSearch, type SearchOptions, type SearchResult } from "../engine/search.js";
import { checkPlayable } from "../game.js";
import type { Position } from "../position.js";
import type { Rules } from "../rules.js";
import { base64 as packedBytes } from "../shared-packed-kernel.generated.js";
import { base64 as wideBytes } from "../shared-wide-kernel.generated.js";

export interface Assignment {
  module: WebAssembly.Module;
  memory: WebAssembly.Memory;
  rules: Rules;
  position: Position;
  everyMove: boolean;
  thread: number;
  tableMegabytes: number;
  /** 0 while the threads gather, 1 during the search, 2 after it. */
  phase: Int32Array;
}

const modules = { packed: lazyModule(packedBytes), wide: lazyModule(wideBytes) };
/** As in kernel/builds.json. */
const MAX_PAGES = 32_768;

/** `options.seconds` is the CPU time of each thread. The result's nodes are those of all. */
export async function searchAsTeam(
  rules: Rules,
  position: Position,
  options: SearchOptions,
  threads: number,
  tableMegabytes: number,
): Promise<SearchResult> {
  checkPlayable(rules, position);
  const module = modules[formFor(position.board)]();
  const memory = new WebAssembly.Memory({ initial: 1, maximum: MAX_PAGES, shared: true });
  const kernel = new Kernel(rules, kernelIn(module, memory), tableMegabytes);
  kernel.chooseEvaluation(position.board);

  const phase = new Int32Array(new SharedArrayBuffer(4));
  const enter = (next: number): void => void (Atomics.store(phase, 0, next), Atomics.notify(phase, 0));
  const shared = { module, memory, rules, position, everyMove: options.everyMove ?? false, tableMegabytes, phase };
  const members = Array.from({ length: threads - 1 }, (_, i) => {
    const workerData: Assignment = { ...shared, thread: i + 1 };
    return new Worker(new URL("team-member.js", import.meta.url), { workerData });
  });
  const hearFromAll = (): Promise<number[][]> =>
    Promise.all(members.map((member) => once(member, "message") as Promise<number[]>));
  try {
    await hearFromAll();
    const reports = hearFromAll();
    enter(1);
    const result = runSearch(
      kernel,
      position,
      options,
      deadlineFor(options, () => defaultClock() / threads),
    );
    enter(2);
    return { ...result, nodes: (await reports).reduce((total, [nodes]) => total + nodes, result.nodes) };
  } finally {
    enter(2);
  }
}

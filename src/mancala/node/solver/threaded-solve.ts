import { checkInteger } from "../../../common/arguments.js";
import { userCacheFolder } from "../../../common/node/cache-folder.js";
import type { Worker } from "node:worker_threads";
import { startWorker, stopWorkers } from "../../../common/node/worker-threads.js";
import { MAX_SOLVER_THREADS } from "../../defaults.js";
import type { Position } from "../../position.js";
import type { Rules } from "../../rules.js";
import { solve } from "../../solver/solve.js";
import type { Solution, SolverProgress } from "../../solver/types.js";
import { checkCacheFolder, folderCache } from "./cache.js";

export interface ThreadedSolveOptions {
  /** The wall time after which to give up. */
  seconds?: number;
  /** The calling thread is one of them. 1 unless given. */
  threads?: number;
  /** The folder for endgame tables and a long job's progress: `abax` in the user's cache folder unless given. With `false`, none are kept. */
  cache?: string | false;
  onProgress?: (progress: SolverProgress) => void;
  /** Called when a table cannot be read or saved. The job goes on without that file. */
  onWarning?: (message: string) => void;
}

/** `solve`, with more threads and with endgame tables kept on disk. The calling thread is busy until the job ends. */
export async function solveWithThreads(
  rules: Rules,
  position: Position,
  options: ThreadedSolveOptions = {},
): Promise<Solution> {
  const { seconds, threads = 1, cache: folder = userCacheFolder(), onProgress, onWarning = () => {} } = options;
  checkInteger("threads", threads, 1, MAX_SOLVER_THREADS);
  if (typeof options.cache === "string") checkCacheFolder(options.cache);
  const stores = folder === false ? undefined : folderCache(folder, onWarning);
  const workers: Worker[] = [];
  const start = (memory: WebAssembly.Memory, thread: number): void => {
    workers.push(startWorker(new URL("helper-thread.js", import.meta.url), { memory, thread }));
  };
  try {
    return solve(rules, position, { seconds, ...stores, onProgress, helpers: { count: threads - 1, start } });
  } finally {
    await stopWorkers(workers);
  }
}

import { Worker } from "node:worker_threads";
import type { Helpers } from "../../solver/types.js";

/** Lends `job` the helpers that make `threads` in all, and ends those that it started. */
export async function withHelpers<T>(threads: number, job: (helpers: Helpers) => T): Promise<T> {
  const workers: Worker[] = [];
  const start = (memory: WebAssembly.Memory, thread: number): void => {
    workers.push(new Worker(new URL("./helper.js", import.meta.url), { workerData: { memory, thread } }));
  };
  try {
    return job({ count: threads - 1, start });
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
}

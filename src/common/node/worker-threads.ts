import { Worker } from "node:worker_threads";

/**
 * Runs one of Abax's own modules on a new thread, which receives `workerData`.
 * Node's command-line flags are not passed on: a thread that inherits `--input-type` from the calling program cannot start.
 */
export function startWorker<Data>(module: URL, workerData: Data): Worker {
  return new Worker(module, { workerData, execArgv: [] });
}

/** Resolves once all of the threads have exited. */
export async function stopWorkers(workers: readonly Worker[]): Promise<void> {
  await Promise.all(workers.map((worker) => worker.terminate()));
}

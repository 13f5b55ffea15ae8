/** Runs calls in a web worker. WebAssembly cannot be interrupted, so cancelling a call terminates the worker. */
import { type Remote, wrap } from "comlink";

export class WorkerClient<Api> {
  #running: { worker: Worker; remote: Remote<Api>; failure: Promise<never> } | undefined;
  #queue: Promise<unknown> = Promise.resolve();

  /** `name` is that of a file web/VIEW/NAME.worker.ts, which exposes an `Api`. */
  constructor(private readonly name: string) {}

  /** Calls run one after another. One that is aborted rejects with the signal's reason; the worker's state may be lost. */
  run<T>(call: (api: Remote<Api>) => Promise<T>, signal: AbortSignal): Promise<T> {
    const result = this.#queue.then(() => this.#runNow(call, signal));
    this.#queue = result.catch(() => {});
    return result;
  }

  async #runNow<T>(call: (api: Remote<Api>) => Promise<T>, signal: AbortSignal): Promise<T> {
    signal.throwIfAborted();
    this.#running ??= this.#start();
    const { worker, remote, failure } = this.#running;
    // The worker's error listener terminates it and rejects `failure`.
    const abort = (): boolean => worker.dispatchEvent(new Event("error"));
    signal.addEventListener("abort", abort);
    try {
      return await Promise.race([call(remote), failure]);
    } finally {
      signal.removeEventListener("abort", abort);
      signal.throwIfAborted();
    }
  }

  #start(): { worker: Worker; remote: Remote<Api>; failure: Promise<never> } {
    const worker = new Worker(new URL(`${this.name}.worker.js`, document.baseURI), { type: "module" });
    const failure = new Promise<never>((_, reject) => {
      worker.addEventListener("error", () => {
        worker.terminate();
        if (this.#running?.worker === worker) this.#running = undefined;
        reject(new Error("the page could not load or run one of its parts; reload it"));
      });
    });
    return { worker, remote: wrap<Api>(worker), failure };
  }
}

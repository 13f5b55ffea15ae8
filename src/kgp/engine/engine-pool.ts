/** The engine on threads of its own, so that the sockets are served while it searches. */
import type { Worker } from "node:worker_threads";
import { startWorker, stopWorkers } from "../../common/node/worker-threads.js";
import type { Move, Position, Rules, Weights } from "../../mancala/internal.js";

export interface SearchRequest {
  rules: Rules;
  position: Position;
  /** Wall time. */
  seconds: number;
}

export interface Task extends SearchRequest {
  id: number;
  /** When it was asked, by `Date.now`. */
  asked: number;
  /** Becomes 1 when the answer is no longer wanted. */
  cancelled: Int32Array;
}

export interface SearchUpdate {
  id: number;
  move: Move;
  /** Whether the time is up or the result is proven. */
  final: boolean;
}

export interface EngineSettings {
  /** The most threads that the engine may use. */
  threads: number;
  /** Used on the boards that they were trained for. */
  weights?: Weights;
}

export interface ThreadData {
  posted: Int32Array;
  weights: Weights | undefined;
}

interface Thread {
  worker: Worker;
  /** How many tasks it has been sent. A running search is interrupted when this changes. */
  posted: Int32Array;
  listeners: Map<number, (report: SearchUpdate) => void>;
}

const sharedCounter = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));

export class EnginePool {
  readonly #threads: Thread[] = [];
  #tasks = 0;

  /** Threads after the first start when they are needed. `onFailure` is called if a thread dies. */
  constructor(
    private readonly settings: EngineSettings,
    readonly onFailure: (error: Error) => void,
  ) {
    this.#startThread();
  }

  /** Reports the best move each time it changes, and then a final one. Returns a function that cancels the search. */
  search(request: SearchRequest, onUpdate: (report: SearchUpdate) => void): () => void {
    const { worker, posted, listeners } = this.#leastBusy();
    const task: Task = { ...request, id: ++this.#tasks, asked: Date.now(), cancelled: sharedCounter() };
    listeners.set(task.id, onUpdate);
    worker.postMessage(task);
    Atomics.add(posted, 0, 1);
    return () => {
      listeners.delete(task.id);
      Atomics.store(task.cancelled, 0, 1);
    };
  }

  async close(): Promise<void> {
    await stopWorkers(this.#threads.map(({ worker }) => worker));
  }

  #leastBusy(): Thread {
    const [thread] = this.#threads.toSorted((a, b) => a.listeners.size - b.listeners.size);
    return thread.listeners.size > 0 && this.#threads.length < this.settings.threads ? this.#startThread() : thread;
  }

  #startThread(): Thread {
    const posted = sharedCounter();
    const worker = startWorker<ThreadData>(new URL("engine-thread.js", import.meta.url), {
      posted,
      weights: this.settings.weights,
    });
    const thread: Thread = { worker, posted, listeners: new Map() };
    worker.on("error", this.onFailure).on("message", (report: SearchUpdate) => {
      const listener = thread.listeners.get(report.id);
      if (report.final) thread.listeners.delete(report.id);
      listener?.(report);
    });
    this.#threads.push(thread);
    return thread;
  }
}

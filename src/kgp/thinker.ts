/** The engine on threads of its own, so that the sockets are served while it thinks. */
import { Worker } from "node:worker_threads";
import type { Move, Position } from "../mancala/position.js";
import type { Rules } from "../mancala/rules.js";

export interface Question {
  rules: Rules;
  position: Position;
  /** Wall time. */
  seconds: number;
}

export interface Task extends Question {
  id: number;
  /** When it was asked, by `Date.now`. */
  asked: number;
  /** Becomes 1 when the answer is no longer wanted. */
  cancelled: Int32Array;
}

export interface Report {
  id: number;
  move: Move;
  /** Whether the time is up or the result is proven. */
  final: boolean;
}

interface Thread {
  worker: Worker;
  /** How many tasks it has been sent. A search gives way when this changes. */
  posted: Int32Array;
  listeners: Map<number, (report: Report) => void>;
}

const sharedCounter = (): Int32Array => new Int32Array(new SharedArrayBuffer(4));

export class Thinker {
  readonly #threads: Thread[] = [];
  #tasks = 0;

  /** Threads after the first start when they are needed. `onFailure` hears of one that has died. */
  constructor(
    readonly maxThreads: number,
    readonly onFailure: (error: Error) => void,
  ) {
    this.#startThread();
  }

  /** Reports better and better moves, until a final one or a call of the function that it returns. */
  think(question: Question, onReport: (report: Report) => void): () => void {
    const { worker, posted, listeners } = this.#leastBusy();
    const task: Task = { ...question, id: ++this.#tasks, asked: Date.now(), cancelled: sharedCounter() };
    listeners.set(task.id, onReport);
    worker.postMessage(task);
    Atomics.add(posted, 0, 1);
    return () => {
      listeners.delete(task.id);
      Atomics.store(task.cancelled, 0, 1);
    };
  }

  async close(): Promise<void> {
    await Promise.all(this.#threads.map(({ worker }) => worker.terminate()));
  }

  #leastBusy(): Thread {
    const [thread] = this.#threads.toSorted((a, b) => a.listeners.size - b.listeners.size);
    return thread.listeners.size > 0 && this.#threads.length < this.maxThreads ? this.#startThread() : thread;
  }

  #startThread(): Thread {
    const posted = sharedCounter();
    const worker = new Worker(new URL("thinker-thread.js", import.meta.url), { workerData: posted });
    const thread: Thread = { worker, posted, listeners: new Map() };
    worker.on("error", this.onFailure).on("message", (report: Report) => {
      const listener = thread.listeners.get(report.id);
      if (report.final) thread.listeners.delete(report.id);
      listener?.(report);
    });
    this.#threads.push(thread);
    return thread;
  }
}

import { type ChildProcess, fork } from "node:child_process";
import { formatSeconds } from "../common/format.js";
import type { Handlers, Reply } from "./protocol.js";

/** The user's code threw, hung or ended its process. */
export class CandidateError extends Error {}

export class TimeoutError extends CandidateError {}

const HAS_PROCESS_GROUPS = process.platform !== "win32";

/** The parent's end of one candidate's process. */
export class CandidateProcess {
  /** Seconds of its budget used so far. */
  spent = 0;
  readonly #process: ChildProcess;
  readonly #ended: Promise<Reply>;
  #stopped = false;

  constructor() {
    this.#process = fork(new URL("./child/main.js", import.meta.url), [String(process.pid)], {
      // With helper threads, compiling and collecting garbage would be charged to whichever call came next.
      execArgv: ["--single-threaded"],
      stdio: ["ignore", "ignore", "ignore", "ipc"],
      serialization: "advanced",
      detached: HAS_PROCESS_GROUPS,
    });
    this.#ended = new Promise((resolve) => {
      this.#process.on("error", (error) => resolve({ error: error.message }));
      this.#process.on("exit", (code, signal) =>
        resolve({
          error: `its process ended with ${signal ? `${signal}, perhaps out of memory` : `exit code ${code}`}`,
        }),
      );
    });
  }

  async request<Method extends keyof Handlers>(
    method: Method,
    argument: Parameters<Handlers[Method]>[0],
    timeout: number,
  ): Promise<Awaited<ReturnType<Handlers[Method]>>> {
    const start = performance.now();
    let timer: NodeJS.Timeout | undefined;
    const answered = new Promise<Reply>((resolve, reject) => {
      timer = setTimeout(() => reject(new TimeoutError(`timed out after ${formatSeconds(timeout)}`)), timeout * 1000);
      this.#process.once("message", resolve).send({ method, argument }, () => undefined);
    });
    const reply = await Promise.race([answered, this.#ended]).finally(() => clearTimeout(timer));
    if ("error" in reply) throw new CandidateError(reply.error);
    // A tenth of the wall time counts too. Otherwise a function that sleeps would never use up its budget.
    if (method !== "load") this.spent += Math.max(reply.cpuSeconds, (performance.now() - start) / 1000 / 10);
    return reply.value as Awaited<ReturnType<Handlers[Method]>>;
  }

  /** Also ends any process that the module started. */
  async stop(): Promise<void> {
    const { pid } = this.#process;
    if (pid !== undefined && !this.#stopped) {
      this.#stopped = true;
      try {
        process.kill(HAS_PROCESS_GROUPS ? -pid : pid, "SIGKILL");
      } catch {
        // It has ended already.
      }
    }
    await this.#ended;
  }
}

/** The totals of one process. A thread's schedstat is precise, but goes when it exits. stat is coarse, but includes exited threads. */
import { listThreads, parseMemory, parseSchedule, parseStat, ProcFile, type Schedule } from "./procfs.js";

/** No entrant may use up the referee's file descriptors: past this many, files are opened for each reading. */
const MAX_OPEN_THREADS = 16;

export class WatchedProcess {
  cpuSeconds = 0;
  waitSeconds = 0;
  /** The CPU time of the children that it has waited for. */
  childSeconds = 0;
  /** Its process group, once it has been read. */
  group: number | undefined;
  readonly #stat: ProcFile;
  readonly #threads = new Map<number, { file: ProcFile; last: Schedule }>();
  #threadSeconds = 0;
  #mostFileBytes = 0;

  constructor(
    readonly pid: number,
    readonly parent: number,
    private readonly keepsFilesOpen: boolean,
  ) {
    this.#stat = new ProcFile(`${pid}/stat`);
  }

  /** Takes a reading. Returns false once the process has gone. */
  update(): boolean {
    const stat = parseStat(this.keepsFilesOpen ? this.#stat.read() : this.#stat.readOnce());
    if (!stat) return false;
    if (stat.threads !== this.#threads.size) this.#findThreads();
    const keep = this.keepsFilesOpen && this.#threads.size <= MAX_OPEN_THREADS;
    for (const [id, thread] of this.#threads) {
      const now = parseSchedule(keep ? thread.file.read() : thread.file.readOnce());
      if (now) {
        this.#threadSeconds += now.runSeconds - thread.last.runSeconds;
        this.waitSeconds += now.waitSeconds - thread.last.waitSeconds;
        thread.last = now;
      } else {
        thread.file.close();
        this.#threads.delete(id);
      }
    }
    this.cpuSeconds = Math.max(this.#threadSeconds, stat.ownSeconds);
    this.group = stat.group;
    this.childSeconds = stat.childSeconds;
    return true;
  }

  /** The memory that it holds now, and the most that it has held. Mapped files count in neither. */
  memoryBytes(): { now: number; peak: number } {
    const { ownBytes, fileBytes, peakBytes } = parseMemory(new ProcFile(`${this.pid}/status`).readOnce());
    this.#mostFileBytes = Math.max(this.#mostFileBytes, fileBytes);
    return { now: ownBytes, peak: peakBytes - this.#mostFileBytes };
  }

  threadStates(): (string | undefined)[] {
    const threads = this.#threads.size > 0 ? [...this.#threads.keys()] : [this.pid];
    return threads.map((thread) => parseStat(new ProcFile(`${this.pid}/task/${thread}/stat`).readOnce())?.state);
  }

  close(): void {
    this.#stat.close();
    for (const { file } of this.#threads.values()) file.close();
  }

  #findThreads(): void {
    for (const id of listThreads(this.pid).filter((id) => !this.#threads.has(id))) {
      const file = new ProcFile(`${this.pid}/task/${id}/schedstat`);
      this.#threads.set(id, { file, last: { runSeconds: 0, waitSeconds: 0 } });
    }
  }
}

/** The totals of one process. A thread's schedstat is precise, but goes when it exits. stat is coarse, but includes exited threads. */
import {
  listSharedBlocks,
  listThreads,
  parseMemory,
  parseSchedule,
  parseStat,
  ProcFile,
  type Schedule,
} from "./procfs.js";

/** No entrant may use up the referee's file descriptors: past this many, files are opened for each reading. */
const MAX_OPEN_THREADS = 16;

export interface ProcessMemory {
  ownBytes: number;
  sharedBytes: number;
  sharedBlocks: { inode: string; bytes: number }[];
  /** The most that it has held. */
  peakBytes: number;
}

export class WatchedProcess {
  cpuSeconds = 0;
  waitSeconds = 0;
  /** The CPU time of the children that it has waited for. */
  childSeconds = 0;
  ownFaults = 0;
  childFaults = 0;
  /** Whether it may have been using a core at the last reading. */
  wasRunning = false;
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
    // In the state X it has been waited for, and is already in its parent's totals.
    if (!stat || stat.state === "X") return false;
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
    this.ownFaults = stat.ownFaults;
    this.childFaults = stat.childFaults;
    // The state is that of the first thread alone.
    this.wasRunning = stat.state === "R" || stat.threads > 1;
    return true;
  }

  /** Files that are mapped from a disk do not count. */
  memory(): ProcessMemory {
    // Any thread shows the memory of the whole process, except a first thread that has ended before the others.
    for (const thread of new Set([this.pid, ...this.#threads.keys()])) {
      const { fileBytes, peakBytes, ...held } = parseMemory(
        new ProcFile(`${this.pid}/task/${thread}/status`).readOnce(),
      );
      if (peakBytes === 0) continue;
      this.#mostFileBytes = Math.max(this.#mostFileBytes, fileBytes);
      return { ...held, sharedBlocks: listSharedBlocks(this.pid, thread), peakBytes: peakBytes - this.#mostFileBytes };
    }
    return { ownBytes: 0, sharedBytes: 0, sharedBlocks: [], peakBytes: 0 };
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

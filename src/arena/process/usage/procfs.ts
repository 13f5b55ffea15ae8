/** Readings from Linux's /proc; see proc(5). A process can end at any moment, so each reading may be missing. */
import { closeSync, existsSync, openSync, readdirSync, readFileSync, readSync, writeFileSync } from "node:fs";

export const HAS_PROCFS = process.platform === "linux" && existsSync("/proc/self/stat");
/** A kernel can be built without these lists. */
export const LISTS_CHILDREN = HAS_PROCFS && existsSync(`/proc/self/task/${process.pid}/children`);

/** /proc counts in USER_HZ, which is 100 on every architecture that Node runs on. */
const TICK_SECONDS = 0.01;

const buffer = Buffer.alloc(8192);

export interface ProcessStat {
  /** R is running or waiting for a core, D is waiting for a disk, Z has ended. */
  state: string;
  parent: number;
  group: number;
  session: number;
  threads: number;
  ownSeconds: number;
  /** The CPU time of the children that it has waited for. */
  childSeconds: number;
  /** Page faults are counted exactly, unlike time, so they show whether a brief child was waited for. */
  ownFaults: number;
  childFaults: number;
}

export interface Schedule {
  runSeconds: number;
  /** Time spent ready to run, but without a core. */
  waitSeconds: number;
}

/** Other failures, such as running out of file descriptors, must not pass for an entrant that uses nothing. */
function unlessGone<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (["ENOENT", "ESRCH", "EACCES", "EPERM"].includes((error as NodeJS.ErrnoException).code ?? "")) return undefined;
    throw error;
  }
}

/** A file of /proc that is kept open: reading it again costs a fraction of opening it. */
export class ProcFile {
  #descriptor: number | undefined;

  constructor(private readonly path: string) {}

  read(): string | undefined {
    return unlessGone(() => {
      this.#descriptor ??= openSync(`/proc/${this.path}`, "r");
      return buffer.toString("latin1", 0, readSync(this.#descriptor, buffer, 0, buffer.length, 0));
    });
  }

  close(): void {
    if (this.#descriptor !== undefined) closeSync(this.#descriptor);
    this.#descriptor = undefined;
  }

  readOnce(): string | undefined {
    try {
      return this.read();
    } finally {
      this.close();
    }
  }
}

function listIds(folder: string): number[] {
  return (unlessGone(() => readdirSync(folder)) ?? []).map(Number).filter(Number.isInteger);
}

export function listProcesses(): number[] {
  return listIds("/proc");
}

export function listThreads(pid: number): number[] {
  return listIds(`/proc/${pid}/task`);
}

/** A child may be missed while its sibling ends, so one reading is not the last word. */
export function listChildren(pid: number): number[] {
  const lists = listThreads(pid).map((id) =>
    unlessGone(() => readFileSync(`/proc/${pid}/task/${id}/children`, "latin1")),
  );
  return lists.flatMap((list) => list?.match(/\d+/g) ?? []).map(Number);
}

export function readStat(pid: number): ProcessStat | undefined {
  return parseStat(new ProcFile(`${pid}/stat`).readOnce());
}

export function parseStat(text: string | undefined): ProcessStat | undefined {
  if (!text) return undefined;
  // The name, in parentheses, may itself hold spaces and parentheses.
  const fields = text.slice(text.lastIndexOf(")") + 2).split(" ", 18);
  const seconds = (first: number): number => (Number(fields[first]) + Number(fields[first + 1])) * TICK_SECONDS;
  const [parent, group, session, ownFaults, childFaults, threads] = [1, 2, 3, 7, 8, 17].map((at) => Number(fields[at]));
  const times = { ownSeconds: seconds(11), childSeconds: seconds(13) };
  return { state: fields[0], parent, group, session, threads, ownFaults, childFaults, ...times };
}

export function parseSchedule(text: string | undefined): Schedule | undefined {
  const fields = text?.split(" ");
  return fields && { runSeconds: Number(fields[0]) / 1e9, waitSeconds: Number(fields[1]) / 1e9 };
}

export interface Memory {
  /** What is the process's own: resident, swapped out, or in its page tables. */
  ownBytes: number;
  /** Resident pages that other processes may have too. */
  sharedBytes: number;
  /** Resident pages of mapped files, such as its interpreter. */
  fileBytes: number;
  /** The most that has ever been resident. */
  peakBytes: number;
}

export function parseMemory(status = ""): Memory {
  const bytes = (field: string): number =>
    1024 * Number(new RegExp(`^${field}:\\s*(\\d+)`, "m").exec(status)?.[1] ?? 0);
  const ownBytes = bytes("RssAnon") + bytes("VmSwap") + bytes("VmPTE");
  return { ownBytes, sharedBytes: bytes("RssShmem"), fileBytes: bytes("RssFile"), peakBytes: bytes("VmHWM") };
}

/** The memory from `mmap` with MAP_SHARED and no file: each block's inode, and how far into it the mapping reaches. */
export function listSharedBlocks(pid: number, thread: number): { inode: string; bytes: number }[] {
  const maps = unlessGone(() => readFileSync(`/proc/${pid}/task/${thread}/maps`, "latin1")) ?? "";
  const lines = maps.matchAll(/^(\w+)-(\w+) ...s (\w+) \S+ (\d+) +(?:\/dev\/zero|\[anon_shmem:)/gm);
  return [...lines].map(([, start, end, offset, inode]) => ({
    inode,
    bytes: parseInt(end, 16) - parseInt(start, 16) + parseInt(offset, 16),
  }));
}

/** If the machine runs out of memory between two of the referee's readings, the kernel kills this process first. */
export function preferForOutOfMemoryKill(pid: number): void {
  try {
    writeFileSync(`/proc/${pid}/oom_score_adj`, "1000");
  } catch {
    // The process has gone, or /proc is read-only. The referee's own check of memory still holds.
  }
}

export function environmentHas(pid: number, text: string): boolean {
  return unlessGone(() => readFileSync(`/proc/${pid}/environ`, "latin1").includes(text)) ?? false;
}

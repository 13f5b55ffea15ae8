/** Watches an entrant's processes through Linux's /proc, or else by the wall clock. */
import { availableParallelism } from "node:os";
import { type DescendantFinder, chooseDescendantFinder } from "./find-descendants.js";
import { HAS_PROCFS, preferForOutOfMemoryKill } from "./procfs.js";
import { sendSignal, signalGroup } from "../signals.js";
import type { ProcessTree, Usage } from "./tree-types.js";
import { WallClockTree } from "./wall-clock-tree.js";
import { type ProcessMemory, WatchedProcess } from "./watched-process.js";

/** Call before spawning. `tag` is as for `chooseDescendantFinder`. The result takes the new process. */
export function expectProcessTree(
  tag: string,
  { sandboxed, signals }: { sandboxed: boolean; signals: boolean },
): (root: number) => ProcessTree {
  if (!HAS_PROCFS || !signals) return (root) => new WallClockTree(root, signals);
  const findDescendants = chooseDescendantFinder(tag, sandboxed);
  return (root) => new LinuxTree(root, findDescendants);
}

/**
 * Searching for new processes is the most expensive reading. A tree that has not run cannot have grown,
 * so it is searched only now and then, for a process that an earlier search missed.
 */
const MILLISECONDS_BETWEEN_SEARCHES = { running: 50, asleep: 1000 };
const MAX_PROCESSES_KEPT_OPEN = 4;
/** A longer gap between two searches means that the referee was held up, which must not cost the entrant. */
const MAX_GUESSED_SECONDS = 0.11;
const CORES = availableParallelism();

class LinuxTree implements ProcessTree {
  readonly measuresCpuTime = true;
  readonly #members = new Map<number, WatchedProcess>();
  #lastSearch = -Infinity;
  readonly #ended: Usage = { cpuSeconds: 0, waitSeconds: 0 };
  /** CPU time that only a parent's total revealed, because the child came and went between readings. */
  #unseenSeconds = 0;
  /** Of the children that nobody waited for: the time that their parents' totals lack, and a guess at what we missed. */
  readonly #lost = { seenSeconds: 0, guessedSeconds: 0 };
  /** The wall time that the tree was left running between the last two searches, and since the last. */
  readonly #running = { beforeSearch: 0, afterSearch: 0, since: performance.now() as number | undefined };
  /** The CPU time at the latest reading, and at the last one before the search. */
  #cpuSeconds = 0;
  #cpuSecondsAtSearch = NaN;
  #memory = { cpuSeconds: NaN, bytes: 0 };

  constructor(
    private readonly root: number,
    private readonly findDescendants: DescendantFinder,
  ) {
    this.#admit(root, 0);
  }

  usage(): Usage {
    const usage = this.#read();
    const interval =
      MILLISECONDS_BETWEEN_SEARCHES[usage.cpuSeconds === this.#cpuSecondsAtSearch ? "asleep" : "running"];
    // Once children are being lost, each further search makes the guess at their time better.
    if (performance.now() - this.#lastSearch <= interval && this.#lost.guessedSeconds === 0) return usage;
    const known = this.#members.size;
    this.#searchForMembers();
    return this.#members.size === known ? usage : this.#read();
  }

  #read(): Usage {
    const before = [...this.#members.values()];
    const [secondsBefore, faultsBefore] = [sum(before, "childSeconds"), sum(before, "childFaults")];
    const ended = this.#updateMembers();
    const living = [...this.#members.values()];
    this.#ended.cpuSeconds += sum(ended, "cpuSeconds");
    this.#ended.waitSeconds += sum(ended, "waitSeconds");

    // Linux keeps no record of a child that nobody waits for, as when its parent ignores SIGCHLD. A search sees only the
    // one that runs at that moment, so that child stands for all that came and went since the search before.
    const someWereLost = sum(living, "childFaults") < faultsBefore + sum(ended, "ownFaults");
    if (someWereLost && this.#members.has(this.root)) {
      this.#lost.seenSeconds += Math.max(0, secondsBefore + sum(ended, "cpuSeconds") - sum(living, "childSeconds"));
      const seconds = Math.min(this.#running.beforeSearch, MAX_GUESSED_SECONDS);
      this.#lost.guessedSeconds += seconds * Math.min(CORES, ended.filter(({ wasRunning }) => wasRunning).length);
    }

    const reportedSeconds = sum(living, "childSeconds") + this.#lost.seenSeconds;
    this.#unseenSeconds = Math.max(this.#unseenSeconds, reportedSeconds - this.#ended.cpuSeconds);
    this.#cpuSeconds =
      sum(living, "cpuSeconds") + this.#ended.cpuSeconds + this.#unseenSeconds + this.#lost.guessedSeconds;
    return { cpuSeconds: this.#cpuSeconds, waitSeconds: sum(living, "waitSeconds") + this.#ended.waitSeconds };
  }

  /** Returns those that have ended. */
  #updateMembers(): WatchedProcess[] {
    // Parents come first, so a child that ends during the reading is not counted twice.
    const ended = [...this.#members.values()].filter((member) => !member.update());
    for (const member of ended) {
      this.#members.delete(member.pid);
      member.close();
    }
    // A parent may have waited for its child just after it was read.
    return ended.length === 0 ? ended : [...ended, ...this.#updateMembers()];
  }

  memoryBytes(): number {
    // A tree that has used no CPU time since the last reading cannot have allocated memory.
    if (this.#memory.cpuSeconds !== this.#cpuSeconds) {
      const bytes = totalMemory([...this.#members.values()].map((member) => member.memory()));
      this.#memory = { cpuSeconds: this.#cpuSeconds, bytes };
    }
    return this.#memory.bytes;
  }

  activity(): "running" | "disk" | "asleep" {
    const states = [...this.#members.values()].flatMap((member) => member.threadStates());
    if (states.includes("R")) return "running";
    return states.includes("D") ? "disk" : "asleep";
  }

  close(): void {
    for (const member of this.#members.values()) member.close();
    this.#members.clear();
  }

  signalAll(signal: "SIGSTOP" | "SIGCONT" | "SIGKILL"): void {
    if (signal === "SIGKILL") this.#searchForMembers();
    this.#countRunningTime(signal === "SIGCONT");
    signalGroup(this.root, signal);
    // Stopping and continuing come twice a move, and the group's signal has reached most members.
    for (const { pid, group } of this.#members.values())
      if (signal === "SIGKILL" || group !== this.root) sendSignal(pid, signal);
  }

  processAt(depth: number): number | undefined {
    let target: number | undefined = this.root;
    for (let generation = 0; generation < depth; generation++) {
      target = [...this.#members].find(([, { parent }]) => parent === target)?.[0];
    }
    return target;
  }

  interrupt(depth: number): void {
    this.#searchForMembers();
    const target = this.processAt(depth);
    if (target !== undefined) sendSignal(target, "SIGINT");
  }

  #countRunningTime(runsFromNow: boolean): void {
    const now = performance.now();
    this.#running.afterSearch += (now - (this.#running.since ?? now)) / 1e3;
    this.#running.since = runsFromNow ? now : undefined;
  }

  #searchForMembers(): void {
    this.#countRunningTime(this.#running.since !== undefined);
    this.#running.beforeSearch = this.#running.afterSearch;
    this.#running.afterSearch = 0;
    this.#lastSearch = performance.now();
    this.#cpuSecondsAtSearch = this.#cpuSeconds;
    this.findDescendants({ root: this.root, members: this.#members, admit: (pid, parent) => this.#admit(pid, parent) });
  }

  #admit(pid: number, parent: number): void {
    preferForOutOfMemoryKill(pid);
    this.#members.set(pid, new WatchedProcess(pid, parent, this.#members.size < MAX_PROCESSES_KEPT_OPEN));
  }
}

function totalMemory(processes: ProcessMemory[]): number {
  // A shared block keeps its pages even when no process has them resident, so it counts in full.
  const blocks = processes.flatMap(({ sharedBlocks }) => sharedBlocks).sort((a, b) => a.bytes - b.bytes);
  const longestOfEach = [...new Map(blocks.map((block) => [block.inode, block])).values()];
  const now = sum(processes, "ownBytes") + Math.max(sum(processes, "sharedBytes"), sum(longestOfEach, "bytes"));
  // A peak shows what was used and freed between two readings. Peaks may not have coincided, so they are not added.
  return Math.max(now, ...processes.map(({ peakBytes }) => peakBytes));
}

function sum<Field extends string>(items: Record<NoInfer<Field>, number>[], field: Field): number {
  return items.reduce((total, item) => total + item[field], 0);
}

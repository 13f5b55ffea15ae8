/** Watches an entrant's processes through Linux's /proc, or else by the wall clock. */
import { type DescendantFinder, chooseDescendantFinder } from "./find-descendants.js";
import { HAS_PROCFS, preferForOutOfMemoryKill } from "./procfs.js";
import { sendSignal, signalGroup } from "../signals.js";
import type { ProcessTree, Usage } from "./tree-types.js";
import { WallClockTree } from "./wall-clock-tree.js";
import { WatchedProcess } from "./watched-process.js";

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

class LinuxTree implements ProcessTree {
  readonly measuresCpuTime = true;
  readonly #members = new Map<number, WatchedProcess>();
  #lastSearch = -Infinity;
  readonly #ended: Usage = { cpuSeconds: 0, waitSeconds: 0 };
  /** CPU time that only a parent's total revealed, because the child came and went between readings. */
  #unseenSeconds = 0;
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
    if (performance.now() - this.#lastSearch <= interval) return usage;
    const known = this.#members.size;
    this.#searchForMembers();
    return this.#members.size === known ? usage : this.#read();
  }

  #read(): Usage {
    let livingSeconds = 0;
    let waitedForSeconds = 0;
    let waitSeconds = 0;
    // Parents come first, so a child that ends during the reading is not counted twice.
    for (const member of this.#members.values()) {
      if (member.update()) {
        livingSeconds += member.cpuSeconds;
        waitedForSeconds += member.childSeconds;
        waitSeconds += member.waitSeconds;
      } else {
        this.#ended.cpuSeconds += member.cpuSeconds;
        this.#ended.waitSeconds += member.waitSeconds;
        this.#members.delete(member.pid);
        member.close();
      }
    }
    this.#unseenSeconds = Math.max(this.#unseenSeconds, waitedForSeconds - this.#ended.cpuSeconds);
    this.#cpuSeconds = livingSeconds + this.#ended.cpuSeconds + this.#unseenSeconds;
    return { cpuSeconds: this.#cpuSeconds, waitSeconds: waitSeconds + this.#ended.waitSeconds };
  }

  memoryBytes(): number {
    // A tree that has used no CPU time since the last reading cannot have allocated memory.
    if (this.#memory.cpuSeconds !== this.#cpuSeconds) {
      const readings = [...this.#members.values()].map((member) => member.memoryBytes());
      const total = readings.reduce((sum, { now }) => sum + now, 0);
      // A peak shows what was used and freed between two readings. Peaks may not have coincided, so they are not added.
      const bytes = Math.max(total, ...readings.map(({ peak }) => peak));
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
    signalGroup(this.root, signal);
    // Stopping and continuing come twice a move, and the group's signal has reached most members.
    for (const { pid, group } of this.#members.values())
      if (signal === "SIGKILL" || group !== this.root) sendSignal(pid, signal);
  }

  interrupt(depth: number): void {
    this.#searchForMembers();
    let target: number | undefined = this.root;
    for (let generation = 0; generation < depth; generation++) {
      target = [...this.#members].find(([, { parent }]) => parent === target)?.[0];
    }
    if (target !== undefined) sendSignal(target, "SIGINT");
  }

  #searchForMembers(): void {
    this.#lastSearch = performance.now();
    this.#cpuSecondsAtSearch = this.#cpuSeconds;
    this.findDescendants({ root: this.root, members: this.#members, admit: (pid, parent) => this.#admit(pid, parent) });
  }

  #admit(pid: number, parent: number): void {
    preferForOutOfMemoryKill(pid);
    this.#members.set(pid, new WatchedProcess(pid, parent, this.#members.size < MAX_PROCESSES_KEPT_OPEN));
  }
}

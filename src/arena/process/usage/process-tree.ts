/** An entrant's process and all its descendants: what they use, and signals to them all. */
import { type Census, chooseCensus } from "./find-descendants.js";
import { HAS_PROCFS, preferForOutOfMemoryKill } from "./procfs.js";
import { sendSignal, signalGroup } from "../signals.js";
import { WallClockTree } from "./wall-clock-tree.js";
import { WatchedProcess } from "./watched-process.js";

export interface Usage {
  cpuSeconds: number;
  /** Time spent ready to run while the cores were busy. */
  waitSeconds: number;
}

export interface ProcessTree {
  /** False where wall time stands in for it. */
  readonly measuresCpuTime: boolean;
  usage(): Usage;
  memoryBytes(): number;
  /** Whether any thread wants a core at this moment, or waits for a disk. */
  activity(): "running" | "disk" | "asleep";
  signalAll(signal: "SIGSTOP" | "SIGCONT" | "SIGKILL"): void;
  /** Sends SIGINT to the process `depth` generations below the root. */
  interrupt(depth: number): void;
  /** Ends the watching. */
  close(): void;
}

/** Call before spawning. `tag` is as for `chooseCensus`. The result takes the new process. */
export function expectProcessTree(
  tag: string,
  { sandboxed, signals }: { sandboxed: boolean; signals: boolean },
): (root: number) => ProcessTree {
  if (!HAS_PROCFS || !signals) return (root) => new WallClockTree(root, signals);
  const census = chooseCensus(tag, sandboxed);
  return (root) => new LinuxTree(root, census);
}

/**
 * Looking for new processes is the dearest reading. A tree that has not run cannot have
 * grown, so it is looked over only now and then, for a process that slipped through the census before.
 */
const MILLISECONDS_BETWEEN_CENSUSES = { running: 50, asleep: 1000 };
const MAX_PROCESSES_KEPT_OPEN = 4;

class LinuxTree implements ProcessTree {
  readonly measuresCpuTime = true;
  readonly #members = new Map<number, WatchedProcess>();
  #lastCensus = -Infinity;
  readonly #departed: Usage = { cpuSeconds: 0, waitSeconds: 0 };
  /** CPU time that only a parent's total revealed, because the child came and went between readings. */
  #unseenSeconds = 0;
  /** The CPU time at the latest reading, and at the last one before the census. */
  #cpuSeconds = 0;
  #cpuSecondsAtCensus = NaN;
  #memory = { cpuSeconds: NaN, bytes: 0 };

  constructor(
    private readonly root: number,
    private readonly census: Census,
  ) {
    this.#admit(root, 0);
  }

  usage(): Usage {
    const usage = this.#read();
    const interval =
      MILLISECONDS_BETWEEN_CENSUSES[usage.cpuSeconds === this.#cpuSecondsAtCensus ? "asleep" : "running"];
    if (performance.now() - this.#lastCensus <= interval) return usage;
    const known = this.#members.size;
    this.#census();
    return this.#members.size === known ? usage : this.#read();
  }

  #read(): Usage {
    let [living, waitedFor, waitSeconds] = [0, 0, 0];
    // Parents come first, so a child that ends during the reading is not counted twice.
    for (const member of this.#members.values()) {
      if (member.update()) {
        living += member.cpuSeconds;
        waitedFor += member.childSeconds;
        waitSeconds += member.waitSeconds;
      } else {
        this.#departed.cpuSeconds += member.cpuSeconds;
        this.#departed.waitSeconds += member.waitSeconds;
        this.#members.delete(member.pid);
        member.close();
      }
    }
    this.#unseenSeconds = Math.max(this.#unseenSeconds, waitedFor - this.#departed.cpuSeconds);
    this.#cpuSeconds = living + this.#departed.cpuSeconds + this.#unseenSeconds;
    return { cpuSeconds: this.#cpuSeconds, waitSeconds: waitSeconds + this.#departed.waitSeconds };
  }

  memoryBytes(): number {
    // Memory grows only by running.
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
    if (signal === "SIGKILL") this.#census();
    signalGroup(this.root, signal);
    // Stopping and continuing come twice a move, and the group's signal has reached most members.
    for (const { pid, group } of this.#members.values())
      if (signal === "SIGKILL" || group !== this.root) sendSignal(pid, signal);
  }

  interrupt(depth: number): void {
    this.#census();
    let target: number | undefined = this.root;
    for (let generation = 0; generation < depth; generation++) {
      target = [...this.#members].find(([, { parent }]) => parent === target)?.[0];
    }
    if (target !== undefined) sendSignal(target, "SIGINT");
  }

  #census(): void {
    this.#lastCensus = performance.now();
    this.#cpuSecondsAtCensus = this.#cpuSeconds;
    this.census({ root: this.root, members: this.#members, admit: (pid, parent) => this.#admit(pid, parent) });
  }

  #admit(pid: number, parent: number): void {
    preferForOutOfMemoryKill(pid);
    this.#members.set(pid, new WatchedProcess(pid, parent, this.#members.size < MAX_PROCESSES_KEPT_OPEN));
  }
}

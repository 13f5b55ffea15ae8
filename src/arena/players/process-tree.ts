/** An entrant's process and all its descendants: what they use, and signals to them all. */
import { environmentHas, HAS_PROCFS, listProcesses, parseStat, ProcFile } from "./procfs.js";
import { sendSignal, signalGroup } from "./signals.js";
import { WallClockTree } from "./wall-clock-tree.js";
import { WatchedProcess } from "./watched-process.js";

export interface Usage {
  cpuSeconds: number;
  /** Time spent ready to run while the cores were busy. */
  waitSeconds: number;
}

export interface ProcessTree {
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

/** Call before spawning. The result takes the new process, and a text that its descendants' environments hold. */
export function expectProcessTree(): (root: number, tag: string) => ProcessTree {
  if (!HAS_PROCFS) return (root) => new WallClockTree(root);
  const strangers = listProcesses();
  return (root, tag) => new LinuxTree(root, tag, strangers);
}

/** Looking for new processes is the one reading whose cost grows with the machine. */
const MILLISECONDS_BETWEEN_CENSUSES = 50;
const MAX_PROCESSES_KEPT_OPEN = 4;

class LinuxTree implements ProcessTree {
  readonly #members = new Map<number, WatchedProcess>();
  #strangers: Set<number>;
  #lastCensus = -Infinity;
  readonly #departed: Usage = { cpuSeconds: 0, waitSeconds: 0 };
  /** CPU time that only a parent's total revealed, because the child came and went between readings. */
  #unseenSeconds = 0;

  constructor(
    private readonly root: number,
    private readonly tag: string,
    strangers: number[],
  ) {
    this.#strangers = new Set(strangers);
    this.#admit(root, 0);
  }

  usage(): Usage {
    if (performance.now() - this.#lastCensus > MILLISECONDS_BETWEEN_CENSUSES) this.#census();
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
    return {
      cpuSeconds: living + this.#departed.cpuSeconds + this.#unseenSeconds,
      waitSeconds: waitSeconds + this.#departed.waitSeconds,
    };
  }

  memoryBytes(): number {
    return [...this.#members.values()].reduce((total, member) => total + member.memoryBytes(), 0);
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

  /** A process belongs by its parent or its session. One that has left both still has the tag. */
  #census(): void {
    this.#lastCensus = performance.now();
    const living = listProcesses().filter((pid) => !this.#members.has(pid));
    for (const pid of living.filter((pid) => !this.#strangers.has(pid))) this.#examine(pid);
    this.#strangers = new Set(living.filter((pid) => !this.#members.has(pid)));
  }

  #examine(pid: number): boolean {
    if (this.#members.has(pid)) return true;
    const stat = this.#strangers.has(pid) ? undefined : parseStat(new ProcFile(`${pid}/stat`).readOnce());
    if (!stat) return false;
    this.#strangers.add(pid);
    // Process numbers wrap round, so a parent may be listed after its child.
    if (!this.#examine(stat.parent) && stat.session !== this.root && !environmentHas(pid, this.tag)) return false;
    this.#admit(pid, stat.parent);
    return true;
  }

  #admit(pid: number, parent: number): void {
    this.#members.set(pid, new WatchedProcess(pid, parent, this.#members.size < MAX_PROCESSES_KEPT_OPEN));
  }
}

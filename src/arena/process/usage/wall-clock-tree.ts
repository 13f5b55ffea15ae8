import type { ProcessTree, Usage } from "./tree-types.js";
import { sendSignal, signalGroup } from "../signals.js";

/** Without /proc, an entrant is charged the wall time of its turns. */
export class WallClockTree implements ProcessTree {
  readonly measuresCpuTime = false;
  #earlierSeconds = 0;
  #runningSince: number | undefined = performance.now();

  /** Without `signals`, as on Windows, a process can only be killed. */
  constructor(
    private readonly root: number,
    private readonly signals: boolean,
  ) {}

  usage(): Usage {
    const running = this.#runningSince === undefined ? 0 : (performance.now() - this.#runningSince) / 1e3;
    return { cpuSeconds: this.#earlierSeconds + running, waitSeconds: 0 };
  }

  memoryBytes(): number {
    return 0;
  }

  activity(): "running" {
    return "running";
  }

  signalAll(signal: "SIGSTOP" | "SIGCONT" | "SIGKILL"): void {
    this.#earlierSeconds = this.usage().cpuSeconds;
    this.#runningSince = signal === "SIGCONT" ? performance.now() : undefined;
    if (this.signals || signal === "SIGKILL") signalGroup(this.root, signal);
  }

  processAt(): number {
    return this.root;
  }

  interrupt(): void {
    sendSignal(this.root, "SIGINT");
  }

  close(): void {}
}

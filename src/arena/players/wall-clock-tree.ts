import type { ProcessTree, Usage } from "./process-tree.js";
import { sendSignal, signalGroup } from "./signals.js";

/** Without /proc, an entrant is charged the wall time of its turns. */
export class WallClockTree implements ProcessTree {
  #earlierSeconds = 0;
  #runningSince: number | undefined = performance.now();

  constructor(private readonly root: number) {}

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
    signalGroup(this.root, signal);
  }

  interrupt(): void {
    if (process.platform !== "win32") sendSignal(this.root, "SIGINT");
  }

  close(): void {}
}

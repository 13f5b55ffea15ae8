export interface Usage {
  cpuSeconds: number;
  /** Time spent ready to run while the cores were busy. */
  waitSeconds: number;
}

/** An entrant's process and all its descendants: what they use, and signals to them all. */
export interface ProcessTree {
  /** False where wall time stands in for it. */
  readonly measuresCpuTime: boolean;
  usage(): Usage;
  memoryBytes(): number;
  /** Whether any thread wants a core at this moment, or waits for a disk. */
  activity(): "running" | "disk" | "asleep";
  signalAll(signal: "SIGSTOP" | "SIGCONT" | "SIGKILL"): void;
  /** The first process that is `depth` generations below the root. */
  processAt(depth: number): number | undefined;
  /** Sends SIGINT to the process `depth` generations below the root. */
  interrupt(depth: number): void;
  /** Ends the watching. */
  close(): void;
}

import { cpuSeconds } from "../../common/cpu-clock.js";

/** Reads seconds. */
export type Clock = () => number;

const wallClock: Clock = () => performance.now() / 1000;

/** The smallest step that a clock is seen to take. */
function tickOf(clock: Clock): number {
  const steps: number[] = [];
  for (let before = clock(); steps.length < 3;) {
    const now = clock();
    if (now > before) steps.push(now - before);
    before = now;
  }
  return Math.min(...steps);
}

/** Measures CPU time where there is a CPU clock. A browser has none, and gets wall time. */
export class Stopwatch {
  /** The wall clock's step, in seconds. Browsers make it coarse on purpose. */
  readonly tick: number;
  readonly now: Clock;
  /** Microseconds on Linux and macOS, but 16 ms on Windows. */
  readonly #cpuTick: number;
  readonly #wall: Clock;

  constructor({ wall = wallClock, cpu = cpuSeconds }: { wall?: Clock; cpu?: Clock } = {}) {
    this.now = cpu;
    this.#wall = wall;
    this.tick = tickOf(wall);
    this.#cpuTick = tickOf(cpu);
  }

  /** The wall clock is the finer one, so `seconds` comes from it unless the process lost the processor meanwhile. */
  time(work: () => void): { seconds: number; wallSeconds: number } {
    const cpuStart = this.now();
    const wallStart = this.#wall();
    work();
    const wallSeconds = this.#wall() - wallStart;
    return { seconds: Math.min(wallSeconds, this.now() - cpuStart + this.#cpuTick), wallSeconds };
  }
}

/** Measures one stretch of an entrant's work against its allowance. */
import type { ProcessTree, Usage } from "../process/usage/tree-types.js";

/** An entrant that sleeps or blocks is out of time after its limit and this much more. */
export const IDLE_GRACE_SECONDS = 2;
const MAX_SECONDS_BETWEEN_CHECKS = 0.05;
/** Waiting for a disk is mostly the machine's fault, but must not be a way to wait for ever. */
const DISK_WAIT_SHARE = 0.1;
/** CPU time is counted in ticks, so a shorter stretch says little of how many cores are in use. */
const SHORTEST_PACE_SECONDS = 0.008;

/** The most cores that an entrant has been seen to use at once. All its stopwatches in a game share one. */
export interface Pace {
  cores: number;
}

export class Stopwatch {
  readonly #startSeconds: number;
  #last: Usage;
  #lastMoment = performance.now();
  #idleSeconds = 0;

  /** `start` is the tree's usage now, and `debtSeconds` counts as used already. */
  constructor(
    private readonly tree: ProcessTree,
    private readonly pace: Pace,
    start: Usage,
    readonly allowedSeconds: number,
    debtSeconds = 0,
  ) {
    this.#last = start;
    this.#startSeconds = start.cpuSeconds - debtSeconds;
  }

  /** The time used up to the moment when `usage` was read. */
  secondsUntil(usage: Usage): number {
    return usage.cpuSeconds - this.#startSeconds;
  }

  /** How long the allowance will last at the entrant's fastest pace so far. */
  millisecondsToNextCheck(): number {
    const untilLimit = (this.allowedSeconds - this.secondsUntil(this.#last)) / this.pace.cores;
    // One that has long been asleep is looked at less often.
    const seconds = Math.min(Math.max(untilLimit, this.#idleSeconds / 20), MAX_SECONDS_BETWEEN_CHECKS);
    return Math.max(1, 1000 * seconds);
  }

  /** Takes a reading, and says how the entrant has run out of time, if it has. */
  check(): "used" | "idle" | undefined {
    const usage = this.tree.usage();
    const moment = performance.now();
    const seconds = (moment - this.#lastMoment) / 1e3;
    // A long gap means that the referee was held up, perhaps with the entrant waiting for it to read a pipe.
    const elapsed = Math.min(seconds, 2 * MAX_SECONDS_BETWEEN_CHECKS);
    const busy = usage.cpuSeconds - this.#last.cpuSeconds + (usage.waitSeconds - this.#last.waitSeconds);
    // The kernel counts a wait for a core only once it ends, so one that is still going on shows in the state alone.
    if (busy < elapsed * 0.9) {
      this.#idleSeconds += (elapsed - busy) * { running: 0, disk: DISK_WAIT_SHARE, asleep: 1 }[this.tree.activity()];
    }
    const cores = Math.round((usage.cpuSeconds - this.#last.cpuSeconds) / seconds);
    if (seconds >= SHORTEST_PACE_SECONDS) this.pace.cores = Math.max(this.pace.cores, cores);
    this.#last = usage;
    this.#lastMoment = moment;
    if (this.secondsUntil(usage) > this.allowedSeconds) return "used";
    return this.#idleSeconds > this.allowedSeconds + IDLE_GRACE_SECONDS ? "idle" : undefined;
  }
}

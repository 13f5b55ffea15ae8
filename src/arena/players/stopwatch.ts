/** Measures one stretch of an entrant's work against its allowance. */
import type { ProcessTree, Usage } from "./process-tree.js";

/** An entrant that sleeps or blocks is out of time after its limit and this much more. */
export const IDLE_GRACE_SECONDS = 2;
const LONGEST_NAP_SECONDS = 0.05;
/** Waiting for a disk is mostly the machine's fault, but must not be a way to wait for ever. */
const DISK_WAIT_SHARE = 0.1;
/** CPU time is booked by the tick, so a shorter stretch says little of how many cores are in use. */
const SHORTEST_PACE_SECONDS = 0.008;

/** The most cores that each entrant has been seen to use at once. */
const paces = new WeakMap<ProcessTree, number>();

export class Stopwatch {
  readonly #tree: ProcessTree;
  readonly #startSeconds: number;
  readonly allowedSeconds: number;
  #last: Usage;
  #lastMoment = performance.now();
  #idleSeconds = 0;

  /** `start` is the tree's usage now, and `debtSeconds` counts as used already. */
  constructor(tree: ProcessTree, start: Usage, allowedSeconds: number, debtSeconds = 0) {
    this.#tree = tree;
    this.#last = start;
    this.#startSeconds = start.cpuSeconds - debtSeconds;
    this.allowedSeconds = allowedSeconds;
  }

  /** How long the allowance will last at the entrant's fastest pace so far. */
  napMilliseconds(): number {
    const left = this.allowedSeconds - (this.#last.cpuSeconds - this.#startSeconds);
    // One that has long been asleep is looked at less often.
    return Math.max(
      1,
      1000 * Math.min(Math.max(left / (paces.get(this.#tree) ?? 1), this.#idleSeconds / 20), LONGEST_NAP_SECONDS),
    );
  }

  /** Takes a reading, and says how the entrant has run out of time, if it has. */
  check(): "used" | "idle" | undefined {
    const [usage, moment] = [this.#tree.usage(), performance.now()];
    const seconds = (moment - this.#lastMoment) / 1e3;
    // A long gap means that the referee was held up, perhaps with the entrant waiting for it to read a pipe.
    const elapsed = Math.min(seconds, 2 * LONGEST_NAP_SECONDS);
    const busy = usage.cpuSeconds - this.#last.cpuSeconds + (usage.waitSeconds - this.#last.waitSeconds);
    // The kernel books a wait for a core only once it ends, so one that is still going on shows in the state alone.
    if (busy < elapsed * 0.9) {
      this.#idleSeconds += (elapsed - busy) * { running: 0, disk: DISK_WAIT_SHARE, asleep: 1 }[this.#tree.activity()];
    }
    const pace = Math.round((usage.cpuSeconds - this.#last.cpuSeconds) / seconds);
    if (seconds >= SHORTEST_PACE_SECONDS && pace > (paces.get(this.#tree) ?? 1)) paces.set(this.#tree, pace);
    [this.#last, this.#lastMoment] = [usage, moment];
    if (usage.cpuSeconds - this.#startSeconds > this.allowedSeconds) return "used";
    return this.#idleSeconds > this.allowedSeconds + IDLE_GRACE_SECONDS ? "idle" : undefined;
  }
}

/** Times one function on inputs of one size, from nanoseconds a call to minutes. */
import type { Stopwatch } from "./stopwatch.js";

/** Either inputs to use again and again in turn, or a function that makes from 1 to `most` fresh ones for a batch. */
export type Inputs<Input> = readonly Input[] | ((most: number) => Input[]);

/** Long compared with the cost of reading the clock, and short enough that few batches lose the processor. */
export const BATCH_SECONDS = 0.002;
/** On a coarse clock, a batch lasts this many of its steps instead. */
const BATCH_TICKS = 20;
const MAX_BATCH_CALLS = 2 ** 22;
const WARM_UP_SECONDS = 0.03;
const MIN_WARM_UP_BATCHES = 2;
const MAX_WARM_UP_BATCHES = 20;

/** Storing each result where other code could read it stops the compiler from dropping the call. */
export const sink: { result?: unknown } = {};

export function callInTurn<Input>(
  run: (input: Input) => unknown,
  inputs: readonly Input[],
  first: number,
  calls: number,
): void {
  for (let left = calls, i = first; left > 0; left--) {
    sink.result = run(inputs[i]);
    if (++i === inputs.length) i = 0;
  }
}

export function timeOneCall<Input, Result>(
  run: (input: Input) => Result,
  input: Input,
  stopwatch: Stopwatch,
): { seconds: number; result: Result } {
  const { seconds } = stopwatch.time(() => callInTurn(run, [input], 0, 1));
  return { seconds, result: sink.result as Result };
}

export class Sampler<Input> {
  #nextInput = 0;
  #batchCalls = 1;

  constructor(
    private readonly run: (input: Input) => unknown,
    private readonly inputs: Inputs<Input>,
    private readonly stopwatch: Stopwatch,
  ) {}

  /**
   * Finds how many calls fill a batch, and returns a better estimate of a call's seconds than the first call gave.
   * A function that is `cold`, not yet run at any size, is also given time to be optimised.
   */
  warmUp(firstCallSeconds: number, cold: boolean): number {
    if (firstCallSeconds >= WARM_UP_SECONDS) return firstCallSeconds;
    const end = this.stopwatch.now() + (cold ? WARM_UP_SECONDS : 0);
    let seconds = firstCallSeconds;
    for (let batch = 0; batch < MAX_WARM_UP_BATCHES; batch++) {
      if (batch >= MIN_WARM_UP_BATCHES && this.stopwatch.now() >= end) break;
      seconds = this.sample();
    }
    return seconds;
  }

  /** Times a batch, and returns the seconds of one call. Each batch sets the length of the next. */
  sample(): number {
    const { tick } = this.stopwatch;
    const batchSeconds = Math.max(BATCH_SECONDS, BATCH_TICKS * tick);
    for (;;) {
      const { calls, seconds, wallSeconds } = this.#timeBatch();
      // The wall time limits the batches of a function that mostly waits.
      const callsToFill = Math.ceil((calls * batchSeconds) / Math.max(seconds, wallSeconds / 20, tick));
      this.#batchCalls = Math.min(callsToFill, MAX_BATCH_CALLS);
      const tooShortForClock = wallSeconds < (BATCH_TICKS / 2) * tick;
      const canGrow = typeof this.inputs !== "function" && calls < MAX_BATCH_CALLS;
      if (!(tooShortForClock && canGrow)) return seconds / calls;
    }
  }

  #timeBatch(): { calls: number; seconds: number; wallSeconds: number } {
    const { run, inputs, stopwatch } = this;
    if (typeof inputs === "function") {
      const fresh = inputs(this.#batchCalls);
      return { calls: fresh.length, ...stopwatch.time(() => callInTurn(run, fresh, 0, fresh.length)) };
    }
    const calls = this.#batchCalls;
    const first = this.#nextInput;
    this.#nextInput = (first + calls) % inputs.length;
    return { calls, ...stopwatch.time(() => callInTurn(run, inputs, first, calls)) };
  }
}

/** Times functions side by side, from nanoseconds a call to minutes. */

/** Reads seconds. */
export type Clock = () => number;

/** One function on one input, which it must not change. */
export interface Trial<Input, Result> {
  run: (input: Input) => Result;
  input: Input;
}

export interface Timing<Result> {
  /** The median of the samples. */
  seconds: number;
  /** Seconds a call, one for each batch of calls. */
  samples: number[];
  /** What the last timed call returned. */
  result: Result;
}

export interface TimingOptions {
  /** The least step of the clock, in seconds, if it is a coarse one. */
  tick?: number;
  /** Is told the part of the work that is done, from 0 to 1. */
  onProgress?: (done: number) => void;
}

const WARM_UP_SECONDS = 0.03;
/** Roughly, of the whole time. */
const WARM_UP_SHARE = 0.25;
/** Long beside the clock's resolution and cost; short enough that few batches lose the processor. */
const BATCH_SECONDS = 0.001;
const BATCH_TICKS = 20;
const MAX_SAMPLES = 21;
/** A slow function gives no further samples once they add up to this. */
const SAMPLING_SECONDS = 1;

export const wallClock: Clock = () => performance.now() / 1000;

/** The least step that a clock is seen to take. Browsers make theirs coarse on purpose. */
export function tickOf(clock: Clock): number {
  const steps: number[] = [];
  for (let before = clock(); steps.length < 5;) {
    const now = clock();
    if (now > before) steps.push(now - before);
    before = now;
  }
  return Math.min(...steps);
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

class Sampler<Input, Result> {
  readonly samples: number[] = [];
  /** Keeping it stops the compiler from dropping the calls. */
  result!: Result;
  #calls = 1;
  #spent = 0;

  constructor(
    private readonly trial: Trial<Input, Result>,
    private readonly clock: Clock,
    private readonly batchSeconds: number,
  ) {}

  /** Runs the function while the compiler optimises it, and finds how many calls fill a batch. */
  warmUp(): void {
    for (let warmed = 0; warmed < WARM_UP_SECONDS;) {
      const elapsed = this.#timeBatch();
      // A call this long was optimised as it ran, and is too dear to throw away.
      if (elapsed >= SAMPLING_SECONDS && this.#calls === 1) this.#record(elapsed);
      if (elapsed < this.batchSeconds) this.#calls *= 2;
      warmed += elapsed;
    }
  }

  sample(): void {
    if (this.#spent >= SAMPLING_SECONDS) return;
    let elapsed = this.#timeBatch();
    // A pause during the warm-up leaves the batch too short, and a coarse clock would read it as no time at all.
    for (; elapsed < this.batchSeconds / 2; elapsed = this.#timeBatch()) this.#calls *= 2;
    this.#record(elapsed);
  }

  #record(elapsed: number): void {
    this.#spent += elapsed;
    this.samples.push(elapsed / this.#calls);
  }

  #timeBatch(): number {
    const { run, input } = this.trial;
    const start = this.clock();
    for (let left = this.#calls; left > 0; left--) this.result = run(input);
    return this.clock() - start;
  }
}

/** The trials take turns, so that a slow spell of the machine does not fall on one function or one size. */
export function timeTrials<Input, Result>(
  trials: readonly Trial<Input, Result>[],
  clock: Clock = wallClock,
  { tick = 0, onProgress }: TimingOptions = {},
): Timing<Result>[] {
  const samplers = trials.map((trial) => new Sampler(trial, clock, Math.max(BATCH_SECONDS, BATCH_TICKS * tick)));
  samplers.forEach((sampler, i) => {
    sampler.warmUp();
    onProgress?.((WARM_UP_SHARE * (i + 1)) / samplers.length);
  });
  for (let round = 0; round < MAX_SAMPLES; round++) {
    for (const sampler of samplers) sampler.sample();
    onProgress?.(1 - (1 - WARM_UP_SHARE) * (1 - (round + 1) / MAX_SAMPLES));
  }
  return samplers.map(({ samples, result }) => ({ seconds: median(samples), samples, result }));
}

/** Times trusted functions in this process. */
import { median } from "./median.js";
import { canAffordSample, initialSamples, MAX_ROUNDS } from "./rounds.js";
import { Sampler, timeOneCall } from "./sampler.js";
import type { Stopwatch } from "./stopwatch.js";

/** One function on one input, which can be used again after a call. */
export interface Trial<Input, Result> {
  run: (input: Input) => Result;
  input: Input;
}

export interface Timing<Result> {
  /** The median of the samples. */
  seconds: number;
  /** Seconds a call, one for each batch of calls. */
  samples: number[];
  /** What the first call returned. */
  result: Result;
}

/** Seconds for each trial's samples. */
const BUDGET = 1;
/** The part of the progress that stands for the warm-up. */
const WARM_UP_SHARE = 0.25;

/** `onProgress` receives the part of the work that is done, from 0 to 1. */
export function timeTrials<Input, Result>(
  trials: readonly Trial<Input, Result>[],
  stopwatch: Stopwatch,
  onProgress?: (done: number) => void,
): Timing<Result>[] {
  const warmFunctions = new Set<unknown>();
  const prepared = trials.map(({ run, input }, i) => {
    const { seconds, result } = timeOneCall(run, input, stopwatch);
    const sampler = new Sampler(run, [input], stopwatch);
    const callSeconds = sampler.warmUp(seconds, !warmFunctions.has(run));
    warmFunctions.add(run);
    onProgress?.((WARM_UP_SHARE * (i + 1)) / trials.length);
    return { sampler, callSeconds, result, samples: initialSamples(callSeconds, BUDGET) };
  });
  for (let round = 1; round <= MAX_ROUNDS; round++) {
    for (const { sampler, callSeconds, samples } of prepared) {
      if (canAffordSample(callSeconds, samples.length, BUDGET)) samples.push(sampler.sample());
    }
    onProgress?.(WARM_UP_SHARE + ((1 - WARM_UP_SHARE) * round) / MAX_ROUNDS);
  }
  return prepared.map(({ samples, result }) => ({ seconds: median(samples), samples, result }));
}

/** Prepares a candidate for timing at one size: makes its inputs, notes its answer and warms it up. */
import { inspect, types } from "node:util";
import { cpuSeconds } from "../../common/cpu-clock.js";
import { Random } from "../../common/random.js";
import type { Answer, Probe } from "../protocol.js";
import { BATCH_SECONDS, callInTurn, Sampler, timeOneCall } from "../timing/sampler.js";
import { Stopwatch } from "../timing/stopwatch.js";
import { fingerprint } from "./fingerprint.js";

export interface LoadedCandidate {
  input: (n: number) => unknown;
  run: (input: unknown) => unknown;
  seed: number;
}

export interface PreparedSize {
  probe: Probe;
  sampler: Sampler<unknown>;
}

/** A branch predictor memorises one small input, so small sizes rotate through several, of this size in all. */
const POOL_ELEMENTS = 2 ** 15;
const MAX_INPUTS = 1024;
/** The most time to spend on making one batch's inputs. */
const MAKING_SECONDS = 0.005;

const stopwatch = new Stopwatch();

function describeAnswer(value: unknown): Answer | null {
  if (value === undefined) return null;
  const text = inspect(value, { maxArrayLength: 12, maxStringLength: 80, breakLength: Infinity, compact: true });
  return { ...fingerprint(value), text: text.slice(0, 200), number: typeof value === "number" ? value : undefined };
}

function makeInput(candidate: LoadedCandidate, n: number): unknown {
  let input: unknown;
  try {
    input = candidate.input(n);
  } catch (error) {
    throw new Error(`input(n) threw ${String(error)}`, { cause: error });
  }
  if (types.isPromise(input)) throw new Error("input(n) must return the input itself, not a promise");
  return input;
}

function makeInputs(candidate: LoadedCandidate, n: number, most: number): unknown[] {
  const inputs = [];
  const deadline = cpuSeconds() + MAKING_SECONDS;
  while (inputs.length < Math.min(most, MAX_INPUTS)) {
    inputs.push(makeInput(candidate, n));
    if (cpuSeconds() >= deadline) break;
  }
  return inputs;
}

/**
 * Inputs to reuse, or undefined if the function changes any. It may change only some,
 * as a sort leaves a sorted list alone, so it is tried on each.
 */
function makePool(candidate: LoadedCandidate, n: number, first: unknown, callSeconds: number): unknown[] | undefined {
  const wanted = Math.min(MAX_INPUTS, POOL_ELEMENTS / n, (5 * BATCH_SECONDS) / callSeconds);
  const others = makeInputs(candidate, n, Math.floor(wanted) - 1);
  const before = fingerprint(others).hash;
  callInTurn(candidate.run, others, 0, others.length);
  return fingerprint(others).hash === before ? [first, ...others] : undefined;
}

export function prepareSize(candidate: LoadedCandidate, n: number, isFirstSize: boolean): PreparedSize {
  const start = cpuSeconds();
  // Every candidate's process must make the same input.
  const random = new Random(candidate.seed, n);
  Math.random = () => random.fraction();
  const input = makeInput(candidate, n);
  const before = fingerprint(input);
  const { seconds, result } = timeOneCall(candidate.run, input, stopwatch);
  if (types.isPromise(result) || types.isGeneratorObject(result)) {
    if (types.isPromise(result)) result.catch(() => undefined);
    throw new Error("it returns a promise or a generator; only work done before it returns can be timed");
  }
  const changed = fingerprint(input).hash !== before.hash;
  const answer = describeAnswer(result === undefined && changed ? input : result);
  const pool = changed || before.opaque ? undefined : makePool(candidate, n, input, seconds);
  const setupSeconds = cpuSeconds() - start - seconds;

  const sampler = new Sampler(candidate.run, pool ?? ((most) => makeInputs(candidate, n, most)), stopwatch);
  const probe = { seconds: sampler.warmUp(seconds, isFirstSize), setupSeconds, inputHash: before.hash, answer };
  return { probe, sampler };
}

/** One candidate at one size: its inputs, its answer and its timed batches. */
import { inspect, types } from "node:util";
import { Random } from "../../common/random.js";
import type { Answer, Probe } from "../protocol.js";
import { fingerprint } from "./fingerprint.js";
import { cpuSeconds, stopwatch } from "./stopwatch.js";

export interface Subject {
  input: (n: number) => unknown;
  run: (input: unknown) => unknown;
  seed: number;
}

const BATCH_SECONDS = 0.002;
const MAX_BATCH_CALLS = 2 ** 22;
/** A branch predictor learns one small input by heart, so small sizes take turns on several, of this size in all. */
const POOL_ELEMENTS = 2 ** 15;
const MAX_POOL_INPUTS = 1024;
/** The most time to spend on making one batch's inputs. */
const MAKING_SECONDS = 0.005;

/** Storing each result where other code could read it stops the compiler from dropping the call. */
export const sink: { result?: unknown } = {};

function callInTurn(run: Subject["run"], inputs: unknown[], first: number, calls: number): void {
  for (let left = calls, i = first; left > 0; left--) {
    sink.result = run(inputs[i]);
    if (++i === inputs.length) i = 0;
  }
}

function describe(value: unknown): Answer | null {
  if (value === undefined) return null;
  const text = inspect(value, { maxArrayLength: 12, maxStringLength: 80, breakLength: Infinity, compact: true });
  return { ...fingerprint(value), text: text.slice(0, 200), number: typeof value === "number" ? value : undefined };
}

export class Sampler {
  readonly probe: Probe;
  /** Empty if each call needs a fresh input. */
  #pool: unknown[] = [];
  #turn = 0;
  #calls = 1;

  constructor(
    private readonly subject: Subject,
    private readonly n: number,
  ) {
    const start = cpuSeconds();
    // Every candidate's process must make the same input.
    const random = new Random(subject.seed, n);
    Math.random = () => random.fraction();
    const input = this.#makeInput();
    const before = fingerprint(input);
    const { seconds } = stopwatch(() => callInTurn(subject.run, [input], 0, 1));
    const { result } = sink;
    if (types.isPromise(result) || types.isGeneratorObject(result)) {
      if (types.isPromise(result)) result.catch(() => undefined);
      throw new Error("it returns a promise or a generator; only work done before it returns can be timed");
    }
    const changed = fingerprint(input).hash !== before.hash;
    const answer = describe(result === undefined && changed ? input : result);
    if (!changed && !before.opaque) this.#fillPool(input, seconds);
    this.probe = { seconds, setupSeconds: cpuSeconds() - start - seconds, inputHash: before.hash, answer };
  }

  /** Seconds a call. Each batch sets the length of the next. */
  sample(): number {
    const fresh = this.#pool.length === 0;
    const inputs = fresh ? this.#makeInputs(Math.min(this.#calls, MAX_POOL_INPUTS)) : this.#pool;
    const calls = fresh ? inputs.length : this.#calls;
    const { seconds, wall } = stopwatch(() => callInTurn(this.subject.run, inputs, this.#turn, calls));
    if (!fresh) this.#turn = (this.#turn + calls) % inputs.length;
    // The wall time bounds the batches of a function that waits.
    const filling = Math.ceil((calls * BATCH_SECONDS) / Math.max(seconds, wall / 20, 1e-7));
    this.#calls = Math.min(filling, MAX_BATCH_CALLS);
    return seconds / calls;
  }

  /** A function may change some inputs only, as a sort leaves a sorted one alone, so it is tried on the others too. */
  #fillPool(first: unknown, callSeconds: number): void {
    const wanted = Math.min(MAX_POOL_INPUTS, POOL_ELEMENTS / this.n, (5 * BATCH_SECONDS) / callSeconds);
    const others = this.#makeInputs(Math.floor(wanted) - 1);
    const before = fingerprint(others).hash;
    callInTurn(this.subject.run, others, 0, others.length);
    if (fingerprint(others).hash === before) this.#pool = [first, ...others];
  }

  #makeInputs(most: number): unknown[] {
    const inputs = [];
    const deadline = cpuSeconds() + MAKING_SECONDS;
    while (inputs.length < most && (inputs.length === 0 || cpuSeconds() < deadline)) inputs.push(this.#makeInput());
    return inputs;
  }

  #makeInput(): unknown {
    let input: unknown;
    try {
      input = this.subject.input(this.n);
    } catch (error) {
      throw new Error(`input(n) threw ${String(error)}`, { cause: error });
    }
    if (types.isPromise(input)) throw new Error("input(n) must return the input itself, not a promise");
    return input;
  }
}

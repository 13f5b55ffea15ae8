/** The public functions: the textbook's algorithms behind a check of what goes in and what comes out. */
import { InputError, quote } from "../common/errors.js";
import { formatCount } from "../common/format.js";
import { ALGORITHMS, type AlgorithmName } from "./algorithms.js";
import { Tally } from "./counted.js";
import { linearInt32 } from "./linear-int32.js";
import * as textbook from "./textbook.js";

/** An array of finite numbers, or any typed array. */
export type Sequence = ArrayLike<number> | BigInt64Array | BigUint64Array;

export interface SumOptions {
  /** The run must hold at least one value, so a sequence with no positive value gives its largest instead of 0. */
  nonEmpty?: boolean;
}

export interface AdditionCount {
  result: number;
  /** Additions of sequence values; index arithmetic is left out. */
  additions: number;
}

const INTEGER_ARRAYS = [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array];

/** Below this, a call into WebAssembly costs more than it saves. */
const MIN_KERNEL_LENGTH = 128;

function finiteNumbers(values: Sequence): ArrayLike<number> {
  if (values instanceof BigInt64Array || values instanceof BigUint64Array) return Float64Array.from(values, Number);
  if (INTEGER_ARRAYS.some((type) => values instanceof type)) return values;
  if (typeof values !== "object" || !Number.isInteger(values?.length)) {
    throw new InputError("give an array of numbers or a typed array");
  }
  for (let i = 0; i < values.length; i++) {
    const value: unknown = values[i];
    if (!Number.isFinite(value)) {
      const shown = typeof value === "number" ? value : `${quote(String(value))} (${typeof value})`;
      throw new InputError(`the value at index ${i} is ${shown}, not a finite number`);
    }
  }
  return values;
}

/**
 * Checking the result is enough. A running sum that is rounded below −2^53 could only become the best
 * by way of a run above 2^53, and that run would itself be refused here.
 */
function requireExact(result: number): number {
  if (Math.abs(result) <= Number.MAX_SAFE_INTEGER) return result;
  const side = result > 0 ? "above " : "below -";
  throw new InputError(`the best sum is ${side}${formatCount(Number.MAX_SAFE_INTEGER)}, too large to be exact`);
}

/** When no value is positive, adding a second one to a run never helps, so the best non-empty run is a single value. */
function finish(result: number, values: ArrayLike<number>, options?: SumOptions): number {
  if (result > 0 || !options?.nonEmpty) return requireExact(result);
  if (values.length === 0) throw new InputError("an empty sequence has no non-empty run");
  let largest = values[0];
  for (let i = 1; i < values.length; i++) largest = Math.max(largest, values[i]);
  return requireExact(largest);
}

/* eslint-disable @typescript-eslint/unified-signatures -- Without the second overload, `lists.map(maxSubSum4)` would not compile. */

/** The largest sum of consecutive values, or 0 if none is positive. Sums every range afresh: O(n³). */
export function maxSubSum1(values: Sequence, options: SumOptions | undefined): number;
export function maxSubSum1(values: Sequence): number;
export function maxSubSum1(values: Sequence, options?: SumOptions): number {
  const numbers = finiteNumbers(values);
  return finish(textbook.maxSubSum1(numbers), numbers, options);
}

/** The largest sum of consecutive values, or 0 if none is positive. One running sum for each start: O(n²). */
export function maxSubSum2(values: Sequence, options: SumOptions | undefined): number;
export function maxSubSum2(values: Sequence): number;
export function maxSubSum2(values: Sequence, options?: SumOptions): number {
  const numbers = finiteNumbers(values);
  return finish(textbook.maxSubSum2(numbers), numbers, options);
}

/** The largest sum of consecutive values, or 0 if none is positive. Divide and conquer: O(n log n). */
export function maxSubSum3(values: Sequence, options: SumOptions | undefined): number;
export function maxSubSum3(values: Sequence): number;
export function maxSubSum3(values: Sequence, options?: SumOptions): number {
  const numbers = finiteNumbers(values);
  return finish(textbook.maxSubSum3(numbers), numbers, options);
}

/** The largest sum of consecutive values, or 0 if none is positive. One pass: O(n). */
export function maxSubSum4(values: Sequence, options: SumOptions | undefined): number;
export function maxSubSum4(values: Sequence): number;
export function maxSubSum4(values: Sequence, options?: SumOptions): number {
  if (values instanceof Int32Array && values.length >= MIN_KERNEL_LENGTH)
    return finish(linearInt32(values), values, options);
  const numbers = finiteNumbers(values);
  return finish(textbook.maxSubSum4(numbers), numbers, options);
}

/** Runs an algorithm and counts its additions as they happen. To time one, call it directly. */
export function countAdditions(name: AlgorithmName, values: Sequence, options?: SumOptions): AdditionCount {
  const algorithm = ALGORITHMS.find((candidate) => candidate.name === name);
  if (!algorithm) throw new InputError(`${quote(String(name))} is not one of "maxSubSum1" to "maxSubSum4"`);
  const tally = new Tally();
  const numbers = finiteNumbers(values);
  const result = finish(algorithm.runCounted(numbers, tally), numbers, options);
  return { result, additions: tally.additions };
}

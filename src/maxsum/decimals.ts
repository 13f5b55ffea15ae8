/** Decimals held as whole multiples of their finest decimal place, so that 0.1 + 0.2 is 0.3. */
import { InputError, quote } from "../common/errors.js";
import { formatCount, plural } from "../common/format.js";
import { BestRun } from "./best-run.js";

/** The i-th number is `units[i]` × 10^−`places`. */
export interface Decimals {
  /** Absent if there were too many to keep. */
  units?: Float64Array;
  places: number;
  run: BestRun;
}

const NUMBER = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;
const MINUS_SIGNS = /[\u2010-\u2014\u2212\ufe63\uff0d]/g;
const MAX_PLACES = 100;
export const MAX_NUMBER_LENGTH = 400;
const POWERS_OF_TEN = Float64Array.from({ length: MAX_PLACES + 1 }, (_, power) => Number(`1e${power}`));

/** A double keeps every whole number below 2^53, but only 15 digits of a decimal fraction. */
function maxUnits(places: number): number {
  return places === 0 ? Number.MAX_SAFE_INTEGER : 1e15 - 1;
}

function tooLong(subject: string, places: number): InputError {
  return new InputError(
    places === 0
      ? `${subject} is beyond ±${formatCount(maxUnits(0))}, too large to be exact`
      : `${subject} cannot be exact: at ${plural(places, "decimal place")} it takes over 15 digits; round the numbers`,
  );
}

export function withPlainMinus(text: string): string {
  return text.replace(MINUS_SIGNS, "-");
}

export function isNumber(word: string): boolean {
  return word.length <= MAX_NUMBER_LENGTH && NUMBER.test(word);
}

/** Puts the line before the message of a user's mistake. */
export function atLine(line: number, error: unknown): unknown {
  return error instanceof InputError ? new InputError(`line ${line}: ${error.message}`) : error;
}

/** Keeps `capacity` numbers (1,024 at least). Past that it keeps only their best run, in constant memory. */
export class DecimalCollector {
  readonly #run = new BestRun();
  #units = new Float64Array(1024);
  #length = 0;
  #places = 0;
  #largest = 0;

  constructor(private readonly capacity = Infinity) {}

  /** The quick way to add ±`digits` × 10^−`places`, of 15 digits at most. If it is false, `add` must do it. */
  addDigits(sign: number, digits: number, places: number): boolean {
    for (; places > this.#places; places--, digits /= 10) if (digits % 10 !== 0) return false;
    const size = digits * POWERS_OF_TEN[this.#places - places];
    if (size > this.#largest) {
      if (size > maxUnits(this.#places)) return false;
      this.#largest = size;
    }
    this.#push(sign * size + 0);
    return true;
  }

  /** Adds a number as it was written, or throws. */
  add(word: string): void {
    const match = word.length <= MAX_NUMBER_LENGTH && NUMBER.exec(word);
    if (!match) throw new InputError(`${quote(word)} is not a number`);
    const [, sign, whole, fraction = "", exponent = "0"] = match;
    const digits = (whole + fraction).replace(/0+$/, "");
    if (digits === "") return this.#push(0);

    const places = digits.length - whole.length - Number(exponent);
    if (places > MAX_PLACES) throw new InputError(`${quote(word)} has over ${MAX_PLACES} decimal places`);
    if (places > this.#places) this.#refine(places, word);
    const size = Number(digits) * 10 ** (this.#places - places);
    if (size > maxUnits(this.#places)) throw tooLong(quote(word), this.#places);
    this.#largest = Math.max(this.#largest, size);
    this.#push(sign === "-" ? -size : size);
  }

  /** Throws unless the best sum is exact too. */
  finish(): Decimals {
    const units = this.#units.subarray(0, this.#length);
    const complete = this.#run.length === 0;
    this.#run.extend(units);
    if (this.#run.best > maxUnits(this.#places)) throw tooLong("the best sum", this.#places);
    return { units: complete ? units : undefined, places: this.#places, run: this.#run };
  }

  #refine(places: number, word: string): void {
    const factor = 10 ** (places - this.#places);
    this.#largest *= factor;
    if (this.#largest > maxUnits(places)) throw tooLong(`the sum of ${quote(word)} and an earlier number`, places);
    for (let i = 0; i < this.#length; i++) this.#units[i] *= factor;
    this.#run.scale(factor);
    this.#places = places;
  }

  #push(units: number): void {
    if (this.#length === this.#units.length) this.#makeRoom();
    this.#units[this.#length++] = units;
  }

  #makeRoom(): void {
    if (this.#length >= this.capacity) {
      this.#run.extend(this.#units);
      this.#length = 0;
    } else {
      const grown = new Float64Array(Math.min(2 * this.#length, this.capacity));
      grown.set(this.#units);
      this.#units = grown;
    }
  }
}

/** The number that prints as exactly `units` × 10^−`places`. */
export function fromUnits(units: number, places: number): number {
  return Number(`${units}e-${places}`);
}

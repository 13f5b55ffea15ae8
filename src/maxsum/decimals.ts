/** Decimals held as whole multiples of their finest decimal place, so that 0.1 + 0.2 is 0.3. */
import { InputError, quote } from "../common/errors.js";
import { formatCount } from "../common/format.js";
import { PLAIN_NUMBER } from "../common/table/cells.js";
import { BestRun } from "./best-run.js";

/** The i-th number is `units[i]` × 10^−`places`. */
export interface Decimals {
  /** Absent if there were too many to keep. */
  units?: Float64Array;
  places: number;
  run: BestRun;
  /** False if the decimals took over 15 digits. `units` are then the numbers themselves, in floating point. */
  exact: boolean;
}

const MAX_PLACES = 100;
const MAX_DIGITS = 15;
const [SPACE, LF, TAB, COMMA, SEMICOLON, MINUS, POINT, ZERO] = Array.from(" \n\t,;-.0", (char) => char.charCodeAt(0));
const POWERS_OF_TEN = Float64Array.from({ length: MAX_PLACES + 1 }, (_, power) => Number(`1e${power}`));

/** A double keeps every whole number below 2^53, but only 15 digits of a decimal fraction. */
function maxUnits(places: number): number {
  return places === 0 ? Number.MAX_SAFE_INTEGER : 1e15 - 1;
}

function tooLarge(subject: string): InputError {
  return new InputError(`${subject} is beyond ±${formatCount(maxUnits(0))}, too large to be exact`);
}

const isSeparator = (code: number): boolean =>
  code === LF || code === SPACE || code === COMMA || code === TAB || code === SEMICOLON;

/** Keeps `capacity` numbers (1,024 at least). Past that it keeps only their best run, in constant memory. */
export class DecimalCollector {
  readonly #run = new BestRun();
  #units = new Float64Array(1024);
  #length = 0;
  #places = 0;
  #largest = 0;
  #exact = true;

  constructor(private readonly capacity = Infinity) {}

  /**
   * The quick way to add a list such as "4, -3.5", which makes no strings. It stops at the first word that needs
   * `add`, and returns where that starts.
   */
  addPlainNumbers(text: string): number {
    for (let at = 0; at < text.length; at++) {
      const start = at;
      let code = text.charCodeAt(at);
      if (isSeparator(code)) continue;
      const negative = Number(code === MINUS);
      let digits = 0;
      let point = -1;
      for (at += negative; at < text.length; at++) {
        code = text.charCodeAt(at);
        if ((code - ZERO) >>> 0 < 10) digits = digits * 10 + (code - ZERO);
        else if (code === POINT && point < 0) point = at;
        else break;
      }
      const count = at - start - negative - Number(point >= 0);
      const isPlain = isSeparator(code) && count > 0 && count <= MAX_DIGITS;
      if (!isPlain || !this.#addDigits(1 - 2 * negative, digits, point < 0 ? 0 : at - point - 1)) return start;
    }
    return text.length;
  }

  #addDigits(sign: number, digits: number, places: number): boolean {
    for (; places > this.#places; places--, digits /= 10) if (digits % 10 !== 0) return false;
    const size = digits * POWERS_OF_TEN[this.#places - places];
    if (size > this.#largest) {
      if (size > maxUnits(this.#places)) return false;
      this.#largest = size;
    }
    this.#push(sign * size + 0);
    return true;
  }

  /** Adds a number written as in JavaScript, or throws. */
  add(word: string): void {
    const match = PLAIN_NUMBER.exec(word);
    if (!match) throw new InputError(`${quote(word)} is not a number`);
    const [, sign, whole, fraction = "", exponent = "0"] = match;
    const digits = (whole + fraction).replace(/0+$/, "");
    if (digits === "") return this.#push(0);

    const places = digits.length - whole.length - Number(exponent);
    if (places > MAX_PLACES) throw new InputError(`${quote(word)} has over ${MAX_PLACES} decimal places`);
    const size = Math.abs(Number(word));
    if (size > maxUnits(0)) throw tooLarge(quote(word));
    const finest = Math.max(places, this.#places);
    const units = Number(digits) * 10 ** (finest - places);
    const largest = Math.max(units, this.#largest * 10 ** (finest - this.#places));
    if (largest > maxUnits(finest)) this.#useFloatingPoint();
    if (!this.#exact) return this.#push(Number(word));
    if (finest > this.#places) this.#rescale(finest);
    this.#largest = largest;
    this.#push(sign === "-" ? -units : units);
  }

  finish(): Decimals {
    const units = this.#units.subarray(0, this.#length);
    const complete = this.#run.length === 0;
    this.#run.extend(units);
    if (this.#run.best > maxUnits(this.#places)) this.#useFloatingPoint();
    if (this.#run.best > maxUnits(0)) throw tooLarge("the best sum");
    return { units: complete ? units : undefined, places: this.#places, run: this.#run, exact: this.#exact };
  }

  #useFloatingPoint(): void {
    if (this.#places > 0) this.#rescale(0);
    this.#exact = false;
  }

  #rescale(places: number): void {
    const up = POWERS_OF_TEN[Math.max(0, places - this.#places)];
    const down = POWERS_OF_TEN[Math.max(0, this.#places - places)];
    const convert = (units: number): number => (units * up) / down;
    for (let i = 0; i < this.#length; i++) this.#units[i] = convert(this.#units[i]);
    this.#run.convert(convert);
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

/** The number that prints as exactly `units` × 10^−`places`. Floating-point values are rounded to 15 digits. */
export function fromUnits(units: number, places: number): number {
  return Number(Number.isInteger(units) ? `${units}e-${places}` : units.toPrecision(MAX_DIGITS));
}

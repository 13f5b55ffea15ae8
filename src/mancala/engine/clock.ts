/** Seconds from any fixed moment. */
export type Clock = () => number;

/** Tells a search when to give up, early enough that it has answered within `seconds`. */
export class Deadline {
  readonly #clock: Clock;
  readonly #start: number;
  readonly #allowed: number;
  #lastReading: number;
  #longestStep = 0;

  constructor(clock: Clock, seconds: number) {
    this.#clock = clock;
    this.#start = this.#lastReading = clock();
    // Some time is held back for leaving the search and returning the move.
    this.#allowed = seconds - Math.min(seconds * 0.1 + 0.001, seconds / 4, 0.1);
  }

  elapsed(): number {
    return this.#clock() - this.#start;
  }

  /** On a slow machine readings lie far apart, so it stops while two more of the longest steps would still fit. */
  isNear(): boolean {
    const now = this.#clock();
    this.#longestStep = Math.max(this.#longestStep, now - this.#lastReading);
    this.#lastReading = now;
    return now - this.#start + 2 * this.#longestStep >= this.#allowed;
  }
}

import { Forfeited } from "./forfeited.js";

/** One entrant's budget of CPU time for a whole game. */
export class GameClock {
  #usedSeconds = 0;

  constructor(private readonly gameSeconds = Infinity) {}

  /** To the millisecond, so that the protocol writes it without an exponent. Infinity if there is no budget. */
  secondsLeftAfter(moreSeconds: number): number {
    return Number((this.gameSeconds - this.#usedSeconds - moreSeconds).toFixed(3));
  }

  charge(seconds: number): void {
    this.#usedSeconds += seconds;
  }

  forfeit(): Forfeited {
    return new Forfeited("timeout", `it used up its ${this.gameSeconds} s of CPU time for the whole game`);
  }
}

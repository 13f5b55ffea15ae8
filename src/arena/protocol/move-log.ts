import { Log } from "./output.js";

/** A log that also keeps each move's part. Past `limit` characters in all, the longest parts lose their middles. */
export class MoveLog extends Log {
  readonly #parts: { move: number | null; log: Log }[];

  constructor(private readonly limit: number) {
    super();
    this.#parts = [{ move: null, log: new Log(limit) }];
  }

  /** What is printed from now on belongs to this move. Before the first call, it belongs to loading. */
  startMove(move: number): void {
    this.#fitLimit();
    if (this.#parts.at(-1)?.log.length === 0) this.#parts.pop();
    this.#parts.push({ move, log: new Log(this.limit) });
  }

  override append(text: string): void {
    super.append(text);
    this.#parts.at(-1)?.log.append(text);
  }

  /** In order, without the moves that printed nothing. */
  byMove(): { move: number | null; text: string }[] {
    this.#fitLimit();
    return this.#parts.filter(({ log }) => log.length > 0).map(({ move, log }) => ({ move, text: log.toString() }));
  }

  /** Max-min fairness: each part gets an equal share, and what a short one leaves goes to the longer ones. */
  #fitLimit(): void {
    const shortestFirst = this.#parts.map(({ log }) => log).sort((a, b) => a.length - b.length);
    let room = this.limit;
    for (const [index, log] of shortestFirst.entries()) {
      const share = Math.floor(room / (shortestFirst.length - index));
      if (log.length > share) log.lowerLimit(share);
      room -= Math.min(log.length, share);
    }
  }
}

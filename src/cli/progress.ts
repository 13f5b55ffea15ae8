import { SingleBar } from "cli-progress";
import { formatCount, formatSeconds } from "../common/format.js";

const SECONDS_BETWEEN_LINES = 30;
const SAVE_CURSOR = "\x1b7";

/** Work done and time left, on standard error: a bar on a terminal, and otherwise a line now and then. */
export class Progress {
  readonly #bar: SingleBar | undefined;
  #start: { moment: number; done: number } | undefined;
  #lastLine = performance.now();

  /** `noun` is plural, as in "games". */
  constructor(private readonly noun: string) {
    if (!process.stderr.isTTY) return;
    // Line wrapping is left on: a killed run could not turn it on again.
    this.#bar = new SingleBar({ format: "{bar} {text}", barsize: 20, clearOnComplete: true, linewrap: true });
  }

  /** What was done before the first call, as in a resumed run, does not count towards the pace. */
  update(done: number, total: number, note = ""): void {
    const now = performance.now();
    this.#start ??= { moment: now, done };
    const secondsEach = (now - this.#start.moment) / 1e3 / (done - this.#start.done);
    const left =
      done > this.#start.done && done < total
        ? `about ${formatSeconds(Math.ceil(secondsEach * (total - done)))} left`
        : "";
    const text = [`${formatCount(done)} of ${formatCount(total)} ${this.noun}`, left, note].filter(Boolean).join(", ");
    if (this.#bar) {
      if (!this.#bar.isActive) this.#bar.start(total, done, { text });
      this.#bar.setTotal(total);
      this.#bar.update(done, { text });
    } else if (now - this.#lastLine > SECONDS_BETWEEN_LINES * 1e3) {
      this.#lastLine = now;
      console.error(text);
    }
  }

  /** Takes the bar away until the next `update`. */
  close(): void {
    if (!this.#bar?.isActive) return;
    // Stopping returns to the saved cursor, which would otherwise be above whatever was printed since the bar began.
    process.stderr.write(SAVE_CURSOR);
    this.#bar.stop();
  }
}

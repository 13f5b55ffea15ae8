/** Waiting that can be cancelled. A command to Redis, for example, waits for as long as Redis is away. */
import { setTimeout as sleep } from "node:timers/promises";

/** Resolves with undefined as soon as `signal` is aborted. The work itself goes on. */
export function unlessAborted<T>(signal: AbortSignal, work: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const giveUp = (): void => resolve(undefined);
    if (signal.aborted) giveUp();
    signal.addEventListener("abort", giveUp);
    void work.then(resolve, reject).finally(() => signal.removeEventListener("abort", giveUp));
  });
}

/** Runs `step` now, and again after each pause, until `signal` is aborted or it throws. */
export async function repeat(milliseconds: number, signal: AbortSignal, step: () => Promise<void>): Promise<void> {
  while (!signal.aborted) {
    await unlessAborted(signal, step());
    await sleep(milliseconds, undefined, { signal }).catch(() => {});
  }
}

/** A sleep that `wake` ends early. If nothing is sleeping at the time, the next sleep ends at once. */
export class WakeableSleep {
  #woken = false;
  #endSleep = (): void => {};

  readonly wake = (): void => {
    this.#woken = true;
    this.#endSleep();
  };

  async sleep(milliseconds?: number): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    if (!this.#woken) {
      await new Promise<void>((resolve) => {
        this.#endSleep = resolve;
        if (milliseconds !== undefined) timer = setTimeout(resolve, milliseconds);
      });
    }
    clearTimeout(timer);
    this.#woken = false;
  }
}

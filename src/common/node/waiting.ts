/** Waiting that can be called off. A command to Redis, for one, waits for as long as Redis is away. */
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

/** A sleep that others can cut short. A ring while nobody sleeps cuts the next one short. */
export class Alarm {
  #rung = false;
  #wake = (): void => {};

  readonly ring = (): void => {
    this.#rung = true;
    this.#wake();
  };

  async sleep(milliseconds?: number): Promise<void> {
    let timer: NodeJS.Timeout | undefined;
    if (!this.#rung) {
      await new Promise<void>((resolve) => {
        this.#wake = resolve;
        if (milliseconds !== undefined) timer = setTimeout(resolve, milliseconds);
      });
    }
    clearTimeout(timer);
    this.#rung = false;
  }
}

import type { Reaper } from "../process/reaper.js";
import type { Sandbox } from "../process/sandbox.js";

/** The interpreters that the user has chosen. */
export interface InterpreterOptions {
  /** Chez Scheme's executable, if not the first on the PATH. */
  scheme?: string;
  /** A Python interpreter or virtual environment, if not the first on the PATH. */
  python?: string;
}

/** What a language may use while it prepares entrants. Each referee has one. */
export class Toolbox {
  readonly #results = new Map<string, Promise<unknown>>();

  constructor(
    readonly reaper: Reaper,
    /** Undefined where entrants run with the user's rights. */
    readonly sandbox: Sandbox | undefined,
    readonly interpreters: InterpreterOptions,
  ) {}

  /** Does the work once for each key, even for callers who overlap. A failure is not remembered. */
  once<T>(key: string, work: () => Promise<T>): Promise<T> {
    let result = this.#results.get(key);
    if (!result) {
      result = work();
      this.#results.set(key, result);
      result.catch(() => this.#results.delete(key));
    }
    return result as Promise<T>;
  }
}

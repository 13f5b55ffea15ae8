import { LimitError } from "../../errors.js";
import type { Limits } from "../../runtime/manager.js";

/** What is being tried. `nodes` is the budget of an order, or the nodes that splitting has made so far. */
export interface BuildProgress {
  stage: "ordering" | "building" | "splitting";
  nodes: number;
}

export interface BuildOptions extends Limits {
  /** Called often while the formula is being built. */
  onProgress?: (progress: BuildProgress) => void;
}

/** The limits and the progress of one build. The clock can only end the work: it never decides what is tried. */
export class Effort {
  readonly maxNodes: number;
  readonly #timeout: number;
  readonly #deadline: number;

  constructor(
    private readonly options: BuildOptions,
    private readonly failure = "the formula was not built",
  ) {
    this.maxNodes = options.maxNodes ?? Infinity;
    this.#timeout = options.timeout ?? Infinity;
    this.#deadline = performance.now() + 1000 * this.#timeout;
  }

  secondsLeft(): number {
    return Math.max(0, (this.#deadline - performance.now()) / 1000);
  }

  checkDeadline(): void {
    if (this.secondsLeft() > 0) return;
    throw new LimitError(`${this.failure} within the time limit of ${this.#timeout} s`, {
      code: "time-limit",
    });
  }

  /** Throws if the time is up. */
  report(stage: BuildProgress["stage"], nodes = 0): void {
    this.checkDeadline();
    this.options.onProgress?.({ stage, nodes });
  }
}

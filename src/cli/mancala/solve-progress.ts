import { plural } from "../../common/format.js";
import type { SolverProgress } from "../../mancala/node/index.js";
import { Progress } from "../progress.js";

/** A bar for each endgame table and each training, and between them what the search has proved. */
export class SolveProgress {
  #bar: Progress | undefined;
  #subject = "";

  show(step: SolverProgress): void {
    // Each margin takes longer to rule out than the last, so one bar for all would forecast the time left wrongly.
    const subject = step.stage === "search" ? `search ${step.lower} ${step.upper}` : `${step.stage} ${step.stones}`;
    if (subject !== this.#subject) this.close();
    this.#subject = subject;
    if (step.stage === "search") {
      const { lower, upper, nodes, stones } = step;
      this.#bar ??= new Progress("margins ruled out");
      this.#bar.update(2 * stones - (upper - lower), 2 * stones, `${lower} to ${upper}, ${plural(nodes, "node")}`);
    } else if (step.stage === "table") {
      this.#bar ??= new Progress("endgames");
      this.#bar.update(step.done, step.total, `up to ${plural(step.stones, "stone")}`);
    } else {
      this.#bar ??= new Progress("training positions");
      this.#bar.update(step.done, step.total);
    }
  }

  close(): void {
    this.#bar?.close();
    this.#bar = undefined;
  }
}

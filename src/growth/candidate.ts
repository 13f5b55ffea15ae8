/** One function under measurement: its process, the sizes it reached and its samples. */
import type { Random } from "../common/random.js";
import { CandidateError, Child } from "./child-process.js";
import type { Probe } from "./protocol.js";
import { chooseSizes } from "./sizes.js";

export interface Settings {
  url: string;
  sizes?: readonly number[];
  budget: number;
  timeout: number;
  seed: number;
  counts: boolean;
}

export interface Step extends Probe {
  n: number;
  /** Seconds a call, or the one count. */
  samples: number[];
}

export interface Failure {
  name: string;
  n: number;
  message: string;
}

/** Starting a process on a busy machine must not be taken for a hang. */
export const MIN_LOAD_TIMEOUT = 10;
const MIN_ROUNDS = 3;

export class Candidate {
  /** In order of size. */
  steps: Step[] = [];
  failure?: Failure;
  #child?: Child;
  #spentBefore = 0;

  constructor(
    readonly name: string,
    private readonly settings: Settings,
  ) {}

  get #overBudget(): boolean {
    return this.#spentBefore + (this.#child?.spent ?? 0) >= this.settings.budget;
  }

  /** Goes up through the sizes, which also warms the function up. */
  async climb(): Promise<void> {
    const { sizes, budget, timeout, counts } = this.settings;
    for (const n of sizes ?? chooseSizes(() => this.steps, budget)) {
      if (!sizes && this.#overBudget && this.steps.length >= 4) return;
      const done = await this.#attempt(n, async (child) => {
        const probe = await child.ask("probe", n, timeout);
        // A call that outlasts the whole budget was optimised as it ran, and is too dear to repeat.
        const samples = counts ? [countOf(probe)] : probe.seconds > budget ? [probe.seconds] : [];
        this.steps = [...this.steps, { ...probe, n, samples }].sort((a, b) => a.n - b.n);
      });
      if (!done) return;
    }
  }

  /** Times each size once more, in a random order, unless the budget is spent. */
  async sampleRound(round: number, random: Random): Promise<void> {
    const { budget, timeout } = this.settings;
    if (round >= MIN_ROUNDS && this.#overBudget) return;
    for (const step of random.shuffled(this.steps)) {
      if (step.seconds * step.samples.length > budget || !this.steps.includes(step)) continue;
      await this.#attempt(step.n, async (child) => void step.samples.push(await child.ask("sample", step.n, timeout)));
    }
  }

  async stop(): Promise<void> {
    this.#spentBefore += this.#child?.spent ?? 0;
    await this.#child?.stop();
    this.#child = undefined;
  }

  /** After a failure at n, the smaller sizes go on in a new process. */
  async #attempt(n: number, work: (child: Child) => Promise<void>): Promise<boolean> {
    const { url, seed, timeout } = this.settings;
    try {
      if (!this.#child) {
        this.#child = new Child();
        await this.#child.ask("load", { url, name: this.name, seed }, Math.max(timeout, MIN_LOAD_TIMEOUT));
      }
      await work(this.#child);
      return true;
    } catch (error) {
      if (!(error instanceof CandidateError)) throw error;
      // A second failure ends it, or one that hangs now and then could cost a timeout at every size.
      this.steps = this.failure ? [] : this.steps.filter((step) => step.n < n);
      this.failure = { name: this.name, n, message: error.message };
      await this.stop();
      return false;
    }
  }
}

function countOf({ answer }: Probe): number {
  const count = answer?.number ?? NaN;
  if (Number.isFinite(count) && count >= 0) return count;
  throw new CandidateError(`it returned ${answer?.text ?? "nothing"}, not a count`);
}

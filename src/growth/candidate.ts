/** One function under measurement: its process, the sizes it reached and its samples. */
import type { Random } from "../common/random.js";
import { CandidateError, CandidateProcess, TimeoutError } from "./candidate-process.js";
import type { Probe } from "./protocol.js";
import { chooseSizes, FEWEST_SIZES } from "./sizes.js";
import { canAffordSample, initialSamples } from "./timing/rounds.js";

export interface CandidateSettings {
  url: string;
  sizes?: readonly number[];
  budget: number;
  timeout: number;
  seed: number;
  counts: boolean;
}

export interface SizeResult extends Probe {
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
  results: SizeResult[] = [];
  failure?: Failure;
  /** The size, chosen by Abax, that ran too long. */
  stoppedAt?: number;
  #child?: CandidateProcess;
  #spentByEarlierProcesses = 0;

  constructor(
    readonly name: string,
    private readonly settings: CandidateSettings,
  ) {}

  get #overBudget(): boolean {
    return this.#spentByEarlierProcesses + (this.#child?.spent ?? 0) >= this.settings.budget;
  }

  /** Goes up through the sizes, which also warms the function up. */
  async probeSizes(): Promise<void> {
    const { sizes, budget, timeout, counts } = this.settings;
    for (const n of sizes ?? chooseSizes(() => this.results, budget)) {
      if (!sizes && this.#overBudget && this.results.length >= FEWEST_SIZES) return;
      const done = await this.#attempt(n, async (child) => {
        const probe = await child.request("probe", n, timeout);
        const samples = counts ? [countOf(probe)] : initialSamples(probe.seconds, budget);
        this.results = [...this.results, { ...probe, n, samples }].sort((a, b) => a.n - b.n);
      });
      if (!done) return;
    }
  }

  /** Times each size once more, in a random order, unless the budget is spent. */
  async sampleRound(round: number, random: Random): Promise<void> {
    const { budget, timeout } = this.settings;
    if (round >= MIN_ROUNDS && this.#overBudget) return;
    for (const result of random.shuffled(this.results)) {
      const droppedByFailure = !this.results.includes(result);
      if (droppedByFailure || !canAffordSample(result.seconds, result.samples.length, budget)) continue;
      await this.#attempt(result.n, async (child) => {
        result.samples.push(await child.request("sample", result.n, timeout));
      });
    }
  }

  async stop(): Promise<void> {
    this.#spentByEarlierProcesses += this.#child?.spent ?? 0;
    await this.#child?.stop();
    this.#child = undefined;
  }

  /** After a failure at n, the smaller sizes go on in a new process. */
  async #attempt(n: number, work: (child: CandidateProcess) => Promise<void>): Promise<boolean> {
    const { url, seed, timeout } = this.settings;
    try {
      if (!this.#child) {
        this.#child = new CandidateProcess();
        await this.#child.request("load", { url, name: this.name, seed }, Math.max(timeout, MIN_LOAD_TIMEOUT));
      }
      await work(this.#child);
      return true;
    } catch (error) {
      if (!(error instanceof CandidateError)) throw error;
      // Give up after a second failure: a function that sometimes hangs could cost a timeout at every size.
      this.results = this.failure ? [] : this.results.filter((result) => result.n < n);
      if (error instanceof TimeoutError && !this.settings.sizes && this.results.length > 0) this.stoppedAt = n;
      else this.failure = { name: this.name, n, message: error.message };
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

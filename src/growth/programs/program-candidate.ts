/** One program under measurement: the sizes that it reached, and its samples. */
import { InputError, quote } from "../../common/errors.js";
import { formatSeconds } from "../../common/format.js";
import type { Random } from "../../common/random.js";
import type { Failure } from "../candidate.js";
import type { Point } from "../fit.js";
import type { Answer } from "../protocol.js";
import { FEWEST_SIZES } from "../sizes.js";
import { canAffordSample } from "../timing/rounds.js";
import { countInstructions, nextCountedSize, SLOWDOWN } from "./instructions.js";
import { parseCount, parseSeconds } from "./output.js";
import { GNU_TIME, runCommand } from "./run-command.js";

export interface ProgramSettings {
  sizes?: readonly number[];
  budget: number;
  timeout: number;
  figure: "cpu-time" | "printed-time" | "printed-count";
  hasGnuTime: boolean;
  /** Runs the set-up for a size, unless it was the last one set up. Returns what went wrong, if anything did. */
  prepare: (n: number) => Promise<string | undefined>;
}

interface SizeResult {
  n: number;
  /** What the first run took of the budget. */
  cost: number;
  samples: number[];
  peakBytes?: number;
}

const FIRST_SIZE = 4;
const LAST_SIZE = 2 ** 28;
/** Sizes rise until the work of one run, without start-up, takes this part of the budget and this many start-ups. */
const ENOUGH_WORK = 1 / 25;
const ENOUGH_STARTUPS = 8;
/** A run that is looking for the largest size is stopped after this part of the budget. */
const SEARCH_SHARE = 1 / 4;
const MAX_BISECTIONS = 4;
const MAX_ADDED_SIZES = 6;
/** Two values closer than this ratio are taken as level. */
const LEVEL = 1.3;
/** Sizes that are closer than this in value differ mostly by noise, so the budget is better spent on repeats. */
const WIDEST_RISE = 2.5;
const MIN_SAMPLES = 3;

export const withSize = (command: string, n: number): string => command.replaceAll("{n}", String(n));

export class ProgramCandidate {
  /** In order of size. */
  results: SizeResult[] = [];
  /** Of every size that was run. All programs are given the same input: the size. */
  readonly answers: { n: number; inputHash: number; answer: Answer | null }[] = [];
  failure?: Failure;
  readonly warnings: string[] = [];
  #spent = 0;
  #startupWallSeconds = Infinity;

  constructor(
    readonly name: string,
    private readonly command: string,
    private readonly settings: ProgramSettings,
  ) {}

  async probeSizes(): Promise<void> {
    const { sizes, figure } = this.settings;
    for (const n of sizes ?? [FIRST_SIZE]) {
      if ((await this.#run(n)) !== "finished") return;
    }
    if (sizes) return;
    await this.#findLargestSize();
    await this.#addSizesBetween();
    if (figure === "cpu-time") this.#dropLevelSizes();
  }

  /** Runs each size once more, in a random order, if the budget allows. */
  async sampleRound(random: Random): Promise<void> {
    const { budget, sizes } = this.settings;
    const roundCost = this.results.reduce((total, { cost }) => total + cost, 0);
    const isAffordable = this.#spent + roundCost <= budget;
    for (const result of random.shuffled(this.results)) {
      const taken = result.samples.length;
      const mayOverrun = sizes !== undefined || this.#spent < budget;
      const isNeeded = taken < MIN_SAMPLES && mayOverrun && canAffordSample(result.cost, taken, budget);
      if ((isAffordable || isNeeded) && this.results.includes(result)) await this.#run(result.n);
    }
  }

  /** Counts up to the sizes that were timed. These ran well without valgrind, so what goes wrong here is only a warning. */
  async countSizes(): Promise<Point[]> {
    const { sizes, timeout, prepare } = this.settings;
    const timed = this.results.map(({ n }) => n);
    const counts: Point[] = [];
    const nextSize = (): number | undefined =>
      sizes || counts.length === 0 ? timed.at(counts.length) : nextCountedSize(counts, timed[timed.length - 1]);
    for (let n = nextSize(); n !== undefined; n = nextSize()) {
      const problem = await prepare(n);
      const run = problem ? undefined : await countInstructions(withSize(this.command, n), SLOWDOWN * timeout);
      if (run?.status !== "finished") {
        const cause = problem ?? (run?.status === "failed" ? run.message : "it took too long");
        this.warnings.push(`the instructions of ${this.name} were not counted at n = ${n}: ${cause}`);
        break;
      }
      counts.push({ n, value: run.count });
    }
    return counts;
  }

  /**
   * The first runs went up through the sizes, so a machine that slowed down meanwhile would look like growth. They are
   * left out where the shuffled rounds gave enough samples.
   */
  dropFirstSamples(): void {
    if (this.results.some(({ samples }) => samples.length < MIN_SAMPLES)) return;
    for (const { samples } of this.results) samples.shift();
  }

  /**
   * Start-up hides the work at small sizes, so nothing can be forecast from them, and one step may take an exponential
   * program from no time to years. A run that takes too long is therefore stopped early, and the gap is bisected.
   */
  async #findLargestSize(): Promise<void> {
    const { budget, timeout } = this.settings;
    let tooLarge: number | undefined;
    let bisections = 0;
    for (;;) {
      const { n, cost } = this.results[this.results.length - 1];
      const startup = Math.min(...this.results.map((result) => result.cost));
      const work = cost - startup;
      const enough = Math.max(budget * ENOUGH_WORK, ENOUGH_STARTUPS * startup);
      const isOverBudget = this.#spent >= budget && this.results.length >= FEWEST_SIZES;
      if (work >= enough || n >= LAST_SIZE || (isOverBudget && tooLarge === undefined)) return;
      let next = Math.min(LAST_SIZE, n * (work < enough / 8 ? 4 : 2));
      if (tooLarge !== undefined) {
        next = Math.round(Math.sqrt(n * tooLarge));
        if (next === n || ++bisections > MAX_BISECTIONS) {
          if (work >= enough / 8) return;
          // With no steep rise just below it, the size may have been stopped by a stall of the machine.
          const status = await this.#run(tooLarge);
          if (status === "stopped")
            this.warnings.push(`${this.name} was stopped at n = ${tooLarge}, and may hang there`);
          if (status !== "finished") return;
          [tooLarge, bisections] = [undefined, 0];
          continue;
        }
      }
      const limit = Math.min(timeout, Math.max(budget * SEARCH_SHARE, 20 * this.#startupWallSeconds));
      const status = await this.#run(next, limit);
      if (status === "failed") return;
      if (status === "stopped") tooLarge = next;
    }
  }

  /** Adds sizes where the values rise most, since those tell the laws apart. */
  async #addSizesBetween(): Promise<void> {
    for (let added = 0; added < MAX_ADDED_SIZES; added++) {
      const [steepest] = this.results
        .slice(1)
        .map((high, i) => ({ low: this.results[i], high, rise: high.samples[0] / this.results[i].samples[0] }))
        .filter(({ low, high, rise }) => high.n - low.n > 1 && rise > WIDEST_RISE && Number.isFinite(rise))
        .sort((a, b) => b.rise - a.rise);
      const hasEnoughSizes = this.results.length >= 2 * FEWEST_SIZES;
      if (!steepest || (hasEnoughSizes && this.#spent >= this.settings.budget)) return;
      if ((await this.#run(Math.round(Math.sqrt(steepest.low.n * steepest.high.n)))) !== "finished") return;
    }
  }

  /** Sizes that show only start-up are not worth repeating, except for the first and the last two. */
  #dropLevelSizes(): void {
    const startup = Math.min(...this.results.map(({ samples }) => samples[0]));
    const lastLevel = this.results.findLastIndex(({ samples }) => samples[0] <= startup * LEVEL);
    this.results = this.results.filter((_, i) => i === 0 || i >= lastLevel - 1);
  }

  async #run(n: number, limit = this.settings.timeout): Promise<"finished" | "stopped" | "failed"> {
    const { sizes, timeout, figure, hasGnuTime, prepare } = this.settings;
    // Only a size that was asked for, or the very smallest, must finish in time.
    const isOwed = sizes !== undefined || this.results.length === 0;
    const start = performance.now();
    const problem = await prepare(n);
    this.#spent += (performance.now() - start) / 1000 / 10;
    if (problem && isOwed) throw new InputError(problem);
    if (problem) {
      this.warnings.push(problem);
      return "stopped";
    }
    const run = await runCommand(withSize(this.command, n), limit, hasGnuTime ? GNU_TIME : []);
    // A tenth of the wall time counts too. Otherwise a program that sleeps would never use up its budget.
    const cost = run.status === "finished" ? Math.max(run.cpuSeconds, run.wallSeconds / 10) : run.wallSeconds;
    this.#spent += cost;
    if (run.status === "failed") return this.#fail(n, run.message);
    if (run.status === "timed-out") {
      return isOwed ? this.#fail(n, `timed out after ${formatSeconds(timeout)}`) : "stopped";
    }
    this.#startupWallSeconds = Math.min(this.#startupWallSeconds, run.wallSeconds);

    let value: number | undefined = run.cpuSeconds;
    if (figure !== "cpu-time") {
      const line = run.output.takeLastLine();
      value = figure === "printed-count" ? parseCount(line) : parseSeconds(line);
      const wanted = figure === "printed-count" ? "a count such as 1200" : "a time such as 0.25 or 250 ms";
      if (value === undefined) return this.#fail(n, `its last line is ${quote(line)}, not ${wanted}`);
    }
    const earlier = this.results.find((result) => result.n === n);
    if (earlier) {
      earlier.samples.push(value);
      if (run.peakBytes) earlier.peakBytes = Math.max(earlier.peakBytes ?? 0, run.peakBytes);
    } else {
      this.results = [...this.results, { n, cost, samples: [value], peakBytes: run.peakBytes }];
      this.results.sort((a, b) => a.n - b.n);
      this.answers.push({ n, inputHash: 0, answer: run.output.answer() });
    }
    return "finished";
  }

  #fail(n: number, message: string): "failed" {
    // Give up after a second failure: a program that sometimes hangs could cost a timeout at every size.
    this.results = this.failure ? [] : this.results.filter((result) => result.n < n);
    this.failure = { name: this.name, n, message };
    return "failed";
  }
}

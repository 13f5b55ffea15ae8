/** Measures a module's functions over growing inputs, each in a process of its own. */
import { InputError, quote } from "../common/errors.js";
import { Random } from "../common/random.js";
import { compareAnswers, type Disagreement } from "./agreement.js";
import { Candidate, type Failure, MIN_LOAD_TIMEOUT, type CandidateSettings } from "./candidate.js";
import { CandidateError, CandidateProcess } from "./candidate-process.js";
import { type Fit, fitGrowth } from "./fit.js";
import { DEFAULT_BUDGET, DEFAULT_TIMEOUT, MAX_CANDIDATES, MAX_SECONDS, MAX_SIZE, MAX_SIZES } from "./defaults.js";
import { moduleUrl } from "./module-url.js";
import { median } from "./timing/median.js";
import { MAX_ROUNDS } from "./timing/rounds.js";

export interface GrowthOptions {
  /** By default, chosen for each candidate to fit the budget. */
  sizes?: readonly number[];
  /** The names of the candidates to measure. By default, all. */
  only?: readonly string[];
  /** Seconds of CPU time for each candidate, roughly. */
  budget?: number;
  /** Seconds by the wall clock after which a call is taken to hang. */
  timeout?: number;
  /** Seeds `Math.random` in the module. */
  seed?: number;
  /** The candidates return operation counts, which are fitted instead of their times. */
  counts?: boolean;
  /** Whether to check that the candidates' answers agree. */
  compare?: boolean;
}

export interface Measurement {
  name: string;
  n: number;
  /** The median of the samples: seconds a call, or a count. */
  value: number;
  samples: number[];
}

export interface Growth {
  unit: "seconds" | "operations";
  fits: (Fit & { name: string })[];
  measurements: Measurement[];
  failures: Failure[];
  disagreements: Disagreement[];
  warnings: string[];
}

function checkOptions({ sizes, budget = DEFAULT_BUDGET, timeout = DEFAULT_TIMEOUT }: GrowthOptions): void {
  if (sizes && (sizes.length === 0 || sizes.length > MAX_SIZES)) throw new InputError(`give 1 to ${MAX_SIZES} sizes`);
  const bad = sizes?.find((n) => !(Number.isInteger(n) && n >= 1 && n <= MAX_SIZE));
  if (bad !== undefined) throw new InputError(`the size ${bad} is not a whole number from 1 to ${MAX_SIZE}`);
  if (![budget, timeout].every((seconds) => seconds > 0 && seconds <= MAX_SECONDS)) {
    throw new InputError(`the budget and the timeout must be above 0 and at most ${MAX_SECONDS} seconds`);
  }
}

async function candidateNames(
  file: string,
  { url, seed, timeout }: CandidateSettings,
  only?: readonly string[],
): Promise<string[]> {
  const child = new CandidateProcess();
  const exported = await child
    .request("load", { url, name: "input", seed }, Math.max(timeout, MIN_LOAD_TIMEOUT))
    .catch((error: unknown) => {
      throw error instanceof CandidateError ? new InputError(`cannot load ${file}: ${error.message}`) : error;
    })
    .finally(() => child.stop());
  if (!exported.includes("input")) throw new InputError(`${file} must export a function input(n)`);
  const all = exported.filter((name) => name !== "input");
  if (all.length === 0) throw new InputError(`${file} exports no function to measure, besides input(n)`);
  const unknown = only?.find((name) => !all.includes(name));
  if (unknown !== undefined)
    throw new InputError(`${file} has no candidate ${quote(unknown)}; it has ${all.join(", ")}`);
  const names = all.filter((name) => only?.includes(name) ?? true);
  if (names.length > MAX_CANDIDATES) throw new InputError(`${file} has over ${MAX_CANDIDATES} candidates; choose some`);
  return names;
}

/** `file` is a JavaScript or TypeScript module that exports `input(n)` and one function for each candidate. */
export async function measureGrowth(file: string, options: GrowthOptions = {}): Promise<Growth> {
  checkOptions(options);
  const { budget = DEFAULT_BUDGET, timeout = DEFAULT_TIMEOUT, seed = 1, counts = false, compare = true } = options;
  const sizes = options.sizes && [...new Set(options.sizes)].sort((a, b) => a - b);
  const settings = { url: await moduleUrl(file), sizes, budget, timeout, seed, counts };
  const candidates = (await candidateNames(file, settings, options.only)).map((name) => new Candidate(name, settings));
  const random = new Random(seed, "order");
  try {
    for (const candidate of candidates) await candidate.probeSizes();
    for (let round = 0; round < MAX_ROUNDS && !counts; round++) {
      for (const candidate of random.shuffled(candidates)) await candidate.sampleRound(round, random);
    }
  } finally {
    await Promise.all(candidates.map((candidate) => candidate.stop()));
  }
  const measured = candidates.filter(({ results }) => results.length > 0);
  return {
    unit: counts ? "operations" : "seconds",
    fits: measured.map(({ name, results }) => ({
      name,
      ...fitGrowth(results.flatMap(({ n, samples }) => samples.map((value) => ({ n, value })))),
    })),
    measurements: measured.flatMap(({ name, results }) =>
      results.map(({ n, samples }) => ({ name, n, value: median(samples), samples })),
    ),
    failures: candidates.flatMap(({ failure }) => failure ?? []),
    ...compareAnswers(compare && !counts ? measured : []),
  };
}

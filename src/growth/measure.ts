/** Measures a module's functions over growing inputs, each in a process of its own. */
import { InputError } from "../common/errors.js";
import { Random } from "../common/random.js";
import { compareAnswers } from "./agreement.js";
import { Candidate, MIN_LOAD_TIMEOUT, type CandidateSettings } from "./candidate.js";
import { CandidateError, CandidateProcess } from "./candidate-process.js";
import { DEFAULT_BUDGET, DEFAULT_TIMEOUT } from "./defaults.js";
import { moduleUrl } from "./module-url.js";
import { checkOptions, chooseCandidates, type GrowthOptions } from "./options.js";
import { fitMeasurements, type Growth, type Measurement, predict } from "./results.js";
import { fitTable, isTableFile } from "./table.js";
import { median } from "./timing/median.js";
import { MAX_ROUNDS } from "./timing/rounds.js";

export type { Growth, GrowthOptions, Measurement };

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
  return chooseCandidates(file, all, only);
}

/**
 * `file` is a JavaScript or TypeScript module that exports `input(n)` and one function for each candidate, or a table
 * of measurements that were made elsewhere.
 */
export async function measureGrowth(file: string, options: GrowthOptions = {}): Promise<Growth> {
  checkOptions(options);
  if (isTableFile(file)) return fitTable(file, options);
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
  const measurements = measured.flatMap(({ name, results }) =>
    results.map(({ n, samples }) => ({ name, n, value: median(samples), samples })),
  );
  const fits = fitMeasurements(measurements, counts);
  const { disagreements, warnings } = compareAnswers(compare && !counts ? measured : []);
  for (const { name, stoppedAt } of candidates) {
    if (stoppedAt) warnings.push(`${name} was stopped at n = ${stoppedAt}, and may hang there`);
  }
  return {
    unit: counts ? "operations" : "seconds",
    fits,
    measurements,
    predictions: predict(fits, options.predict),
    failures: candidates.flatMap(({ failure }) => failure ?? []),
    disagreements,
    warnings,
  };
}

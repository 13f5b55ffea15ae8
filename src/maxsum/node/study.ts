/** Times the algorithms on growing inputs, and fits growth laws to their times and additions. */
import { fileURLToPath } from "node:url";
import { InputError } from "../../common/errors.js";
import { MAX_SECONDS } from "../../growth/defaults.js";
import { type Fit, fitGrowth, type Growth, measureGrowth } from "../../growth/index.js";
import type { AlgorithmName } from "../algorithms.js";
import { countAdditions } from "../checked.js";
import { ALL_ALGORITHMS, MAX_STUDY_SIZE, STUDY_SIZES } from "../defaults.js";
import type { AlgorithmRun } from "../measure.js";
import { studyInput } from "../study-input.js";
import { algorithmsNumbered, checkWorkload } from "./workload.js";

export interface SumsStudyOptions {
  /** Numbers from 1 to 4. By default, all. */
  algorithms?: readonly number[];
  /** By default 8, 16, … 1024. */
  sizes?: readonly number[];
  onWarning?: (message: string) => void;
  /** Called once the options have been checked, before anything is measured. */
  onStart?: () => void;
}

export interface SumsStudy {
  runs: AlgorithmRun[];
  /** One for each algorithm, slowest first. */
  fits: { algorithm: AlgorithmName; time: Fit; additions: Fit }[];
}

const MAX_SIZES = 200;
const BUDGET_SECONDS = 1.5;

function checkSizes(sizes: readonly number[]): void {
  if (sizes.length > MAX_SIZES) throw new InputError(`give at most ${MAX_SIZES} sizes`);
  const bad = sizes.find((n) => !(Number.isInteger(n) && n >= 1 && n <= MAX_STUDY_SIZE));
  if (bad !== undefined) throw new InputError(`the size ${bad} is not a whole number from 1 to ${MAX_STUDY_SIZE}`);
}

async function timeAlgorithms(only: AlgorithmName[], sizes: number[]): Promise<Growth> {
  const module = fileURLToPath(new URL("./study-module.js", import.meta.url));
  const growth = await measureGrowth(module, { only, sizes, budget: BUDGET_SECONDS, timeout: MAX_SECONDS });
  const faults = [...growth.failures, ...growth.disagreements];
  if (faults.length > 0) throw new Error(`the study went wrong: ${JSON.stringify(faults)}`);
  return growth;
}

export async function studySums(options: SumsStudyOptions = {}): Promise<SumsStudy> {
  const sizes = [...new Set(options.sizes ?? STUDY_SIZES)].sort((a, b) => a - b);
  checkSizes(sizes);
  const algorithms = algorithmsNumbered(options.algorithms ?? ALL_ALGORITHMS);
  checkWorkload(algorithms, sizes, options.onWarning);
  options.onStart?.();
  const names = algorithms.map(({ name }) => name);
  const growth = await timeAlgorithms(names, sizes);
  const runs = growth.measurements
    .toSorted((a, b) => a.n - b.n)
    .map(({ name, n, value }): AlgorithmRun => {
      const algorithm = name as AlgorithmName;
      const { result, additions } = countAdditions(algorithm, studyInput(n));
      return { algorithm, n, result, additions, seconds: value };
    });
  const fits = growth.fits.map(({ name, ...time }) => {
    const counts = runs.filter((run) => run.algorithm === name).map(({ n, additions }) => ({ n, value: additions }));
    return { algorithm: name as AlgorithmName, time, additions: fitGrowth(counts, { exact: true }) };
  });
  return { runs, fits };
}

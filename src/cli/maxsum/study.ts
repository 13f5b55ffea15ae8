import { fileURLToPath } from "node:url";
import { InputError } from "../../common/errors.js";
import { formatTable } from "../../common/format.js";
import { type Fit, fitGrowth } from "../../growth/fit.js";
import { MAX_SECONDS } from "../../growth/limits.js";
import { type Growth, measureGrowth } from "../../growth/measure.js";
import type { AlgorithmName } from "../../maxsum/algorithms.js";
import { countAdditions } from "../../maxsum/checked.js";
import type { Run } from "../../maxsum/measure.js";
import { prepareFolder } from "../files.js";
import { FIT_COLUMNS, fitCells } from "../growth/fit-table.js";
import type { CommonOptions } from "../options.js";
import { printResult } from "../output.js";
import { formatRuns } from "./measure.js";
import { ALL_ALGORITHMS, MAX_STUDY_SIZES, STUDY_SIZES } from "./settings.js";
import { input } from "./study-module.js";
import { chooseAlgorithms } from "./workload.js";

export interface StudyOptions extends CommonOptions {
  sizes: number[];
  algorithm: number[];
  out: string;
}

export interface Study {
  runs: Run[];
  /** One for each algorithm, slowest first. */
  fits: { algorithm: AlgorithmName; time: Fit; additions: Fit }[];
  /** The plots, as SVG text. */
  charts: { time: string; additions: string };
  files: string[];
}

const BUDGET_SECONDS = 1.5;

async function timeAlgorithms(only: AlgorithmName[], sizes: number[]): Promise<Growth> {
  const module = fileURLToPath(new URL("./study-module.js", import.meta.url));
  const growth = await measureGrowth(module, { only, sizes, budget: BUDGET_SECONDS, timeout: MAX_SECONDS });
  const faults = [...growth.failures, ...growth.disagreements];
  if (faults.length > 0) throw new Error(`the study went wrong: ${JSON.stringify(faults)}`);
  return growth;
}

export async function runStudy(
  outDir: string,
  algorithmNumbers: readonly number[] = ALL_ALGORITHMS,
  givenSizes: readonly number[] = STUDY_SIZES,
): Promise<Study> {
  const sizes = [...new Set(givenSizes)].sort((a, b) => a - b);
  if (sizes.length > MAX_STUDY_SIZES) throw new InputError(`give at most ${MAX_STUDY_SIZES} sizes`);
  const names = chooseAlgorithms(algorithmNumbers, sizes).map(({ name }) => name);
  prepareFolder(outDir);
  const growth = await timeAlgorithms(names, sizes);
  const runs = growth.measurements
    .toSorted((a, b) => a.n - b.n)
    .map(({ name, n, value }): Run => {
      const algorithm = name as AlgorithmName;
      const { result, additions } = countAdditions(algorithm, input(n));
      return { algorithm, n, result, additions, seconds: value };
    });
  const fits = growth.fits.map(({ name, ...time }) => {
    const counts = runs.filter((run) => run.algorithm === name).map(({ n, additions }) => ({ n, value: additions }));
    return { algorithm: name as AlgorithmName, time, additions: fitGrowth(counts) };
  });
  // Vega is slow to load, and bad input need not wait for it.
  const { writeStudyFiles } = await import("./study-files.js");
  return { runs, fits, ...(await writeStudyFiles(runs, outDir)) };
}

export function formatStudy({ runs, fits }: Pick<Study, "runs" | "fits">): string {
  const rows = fits.flatMap((fit) =>
    (["time", "additions"] as const).map((figure) => [fit.algorithm, figure, ...fitCells(fit[figure])]),
  );
  return `${formatRuns(runs)}\n\n${formatTable([["growth of", "", ...FIT_COLUMNS], ...rows])}`;
}

export async function study(options: StudyOptions): Promise<void> {
  const { runs, fits, files } = await runStudy(options.out, options.algorithm, options.sizes);
  printResult(options, { runs, fits, files }, () =>
    [formatStudy({ runs, fits }), "", ...files.map((file) => `Wrote ${file}`)].join("\n"),
  );
}

import { mkdir } from "node:fs/promises";
import { InputError } from "../../common/errors.js";
import { type Fit, fitGrowth } from "../../growth/fit.js";
import type { AlgorithmName } from "../../maxsum/algorithms.js";
import { explainFileError } from "../files.js";
import type { CommonOptions } from "../options.js";
import { printResult } from "../output.js";
import { formatRuns, measure, type Run } from "./measure.js";
import { ALL_ALGORITHMS, MAX_STUDY_SIZES, STUDY_BLOCK, STUDY_SIZES } from "./settings.js";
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

function repeatedBlock(n: number): Float64Array {
  return new Float64Array(n).map((_, i) => STUDY_BLOCK[i % STUDY_BLOCK.length]);
}

export async function runStudy(
  outDir: string,
  algorithmNumbers: readonly number[] = ALL_ALGORITHMS,
  givenSizes: readonly number[] = STUDY_SIZES,
): Promise<Study> {
  const sizes = [...new Set(givenSizes)].sort((a, b) => a - b);
  if (sizes.length > MAX_STUDY_SIZES) throw new InputError(`give at most ${MAX_STUDY_SIZES} sizes`);
  const algorithms = chooseAlgorithms(algorithmNumbers, sizes);
  // A bad folder should fail before the measuring, not after it.
  await mkdir(outDir || ".", { recursive: true }).catch((error: unknown) => {
    throw explainFileError(error, `write to ${outDir}`);
  });
  const longest = repeatedBlock(Math.max(...sizes));
  const inputs = sizes.map((n) => longest.subarray(0, n));
  const runs = measure(algorithms, inputs);
  const fits = algorithms.map(({ name }) => {
    const own = runs.filter((run) => run.algorithm === name);
    const fit = (figure: "seconds" | "additions"): Fit =>
      fitGrowth(own.map((run) => ({ n: run.n, value: run[figure] })));
    return { algorithm: name, time: fit("seconds"), additions: fit("additions") };
  });
  // Vega is slow to load, and leaves garbage that would be collected during the timings.
  const { writeStudyFiles } = await import("./study-files.js");
  return { runs, fits, ...(await writeStudyFiles(runs, outDir)) };
}

export async function study(options: StudyOptions): Promise<void> {
  const { runs, fits, files } = await runStudy(options.out, options.algorithm, options.sizes);
  printResult(options, { runs, fits, files }, () =>
    [formatRuns(runs), "", ...files.map((file) => `Wrote ${file}`)].join("\n"),
  );
}

import { mkdir } from "node:fs/promises";
import { InputError } from "../../common/errors.js";
import { explainFileError } from "../files.js";
import type { CommonOptions } from "../options.js";
import { printResult } from "../output.js";
import { formatRuns, measure, type Run } from "./measure.js";
import { MAX_STUDY_SIZES, STUDY_BLOCK } from "./settings.js";
import { chooseAlgorithms } from "./workload.js";

export interface StudyOptions extends CommonOptions {
  sizes: number[];
  algorithm: number[];
  out: string;
}

function repeatedBlock(n: number): Float64Array {
  return new Float64Array(n).map((_, i) => STUDY_BLOCK[i % STUDY_BLOCK.length]);
}

export async function runStudy(
  algorithmNumbers: readonly number[],
  givenSizes: readonly number[],
  outDir: string,
): Promise<{ runs: Run[]; files: string[] }> {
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
  // Vega is slow to load, and leaves garbage that would be collected during the timings.
  const { writeStudyFiles } = await import("./study-files.js");
  return { runs, files: await writeStudyFiles(runs, outDir) };
}

export async function study(options: StudyOptions): Promise<void> {
  const { runs, files } = await runStudy(options.algorithm, options.sizes, options.out);
  printResult(options, { runs, files }, () =>
    [formatRuns(runs), "", ...files.map((file) => `Wrote ${file}`)].join("\n"),
  );
}

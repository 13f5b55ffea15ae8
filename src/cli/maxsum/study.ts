import { formatTable } from "../../common/format.js";
import { formatRuns } from "../../maxsum/internal.js";
import { studySums, type SumsStudy } from "../../maxsum/node/index.js";
import { prepareFolder } from "../files.js";
import { FIT_COLUMNS, fitCells } from "../growth/fit-table.js";
import type { CommonOptions } from "../options.js";
import { printResult, warn } from "../output.js";
import { writeFiles } from "../report/write-files.js";
import { rethrowWithAdvice } from "./advice.js";

export interface StudyCommandOptions extends CommonOptions {
  sizes: number[];
  algorithm: number[];
  out: string;
}

/** Runs the study and writes its files. */
export async function writeStudy(
  outDir: string,
  algorithms?: number[],
  sizes?: number[],
): Promise<SumsStudy & { files: string[] }> {
  const onStart = (): void => prepareFolder(outDir);
  const result = await studySums({ algorithms, sizes, onWarning: warn, onStart }).catch(rethrowWithAdvice);
  // Vega is slow to load, and bad input need not wait for it.
  const { sumsStudyFiles } = await import("../../report/data-files/internal.js");
  return { ...result, files: await writeFiles(outDir, await sumsStudyFiles(result)) };
}

export function formatStudy({ runs, fits }: SumsStudy): string {
  const rows = fits.flatMap((fit) =>
    (["time", "additions"] as const).map((figure) => [fit.algorithm, figure, ...fitCells(fit[figure])]),
  );
  return `${formatRuns(runs)}\n\n${formatTable([["growth of", "", ...FIT_COLUMNS], ...rows])}`;
}

export async function study(options: StudyCommandOptions): Promise<void> {
  const { runs, fits, files } = await writeStudy(options.out, options.algorithm, options.sizes);
  printResult(options, { runs, fits, files }, () =>
    [formatStudy({ runs, fits }), "", ...files.map((file) => `Wrote ${file}`)].join("\n"),
  );
}

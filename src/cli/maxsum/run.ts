import { InputError } from "../../common/errors.js";
import { formatCount } from "../../common/format.js";
import { formatRuns, type ReadOptions } from "../../maxsum/internal.js";
import { runSums, type SumsResult } from "../../maxsum/node/index.js";
import { displayName, readTextChunks } from "../files.js";
import type { CommonOptions } from "../options.js";
import { printResult, warn } from "../output.js";
import { rethrowWithAdvice } from "./advice.js";

export interface SumsCommandOptions extends CommonOptions, ReadOptions {
  values?: string;
  algorithm?: number[];
}

function describeBestRun({ runs: [{ n, start, end }] }: SumsResult): string {
  if (start === null || end === null) {
    return `The best run is empty: no number is positive.${n > 0 ? " With --non-empty, it is the largest number." : ""}`;
  }
  return `The best run is from number ${formatCount(start)} to number ${formatCount(end)}, counting from 1.`;
}

export async function run(file: string | undefined, options: SumsCommandOptions): Promise<void> {
  const { values, column, algorithm, decimal, delimiter, header, totals, nonEmpty } = options;
  if (values !== undefined && file !== undefined) {
    throw new InputError("give a file or --values, not both; put a list with spaces in quotes");
  }
  if (values === undefined && file === undefined && process.stdin.isTTY) {
    throw new InputError('give a file of numbers, or a list as in --values "4 -3 5"');
  }
  const result = await runSums(values ?? readTextChunks(file ?? "-"), {
    algorithms: algorithm,
    column,
    decimal,
    delimiter,
    header,
    totals,
    nonEmpty,
    source: values === undefined ? displayName(file ?? "-") : "--values",
    onWarning: warn,
    onSkip: (names, n) =>
      warn(`skipped ${names.join(", ")}: too slow for ${formatCount(n)} numbers, unless --algorithm asks`),
  }).catch(rethrowWithAdvice);
  printResult(options, result, () => `${formatRuns(result.runs)}\n\n${describeBestRun(result)}`);
}

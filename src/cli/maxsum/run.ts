import { InputError } from "../../common/errors.js";
import { formatCount } from "../../common/format.js";
import { timeTrials } from "../../growth/timing.js";
import { ALGORITHMS, isQuick } from "../../maxsum/algorithms.js";
import type { BestRun } from "../../maxsum/best-run.js";
import { type Decimals, fromUnits } from "../../maxsum/decimals.js";
import { measure, type Run } from "../../maxsum/measure.js";
import { displayName, readTextChunks } from "../files.js";
import type { CommonOptions } from "../options.js";
import { printResult, warn } from "../output.js";
import { formatRuns } from "./measure.js";
import { readNumbers } from "./numbers.js";
import { ALL_ALGORITHMS } from "./settings.js";
import { chooseAlgorithms } from "./workload.js";

export interface RunOptions extends CommonOptions {
  values?: string;
  column?: string;
  algorithm?: number[];
}

const LINEAR = 4;
/** Numbers held in memory: unless a slower algorithm is asked for, and if one is. */
const KEPT_NUMBERS = 2_000_000;
const MAX_KEPT_NUMBERS = 50_000_000;

async function readInput(file: string | undefined, { values, column, algorithm }: RunOptions): Promise<Decimals> {
  if (values !== undefined && file !== undefined) {
    throw new InputError("give a file or --values, not both; put a list with spaces in quotes");
  }
  if (values === undefined && file === undefined && process.stdin.isTTY) {
    throw new InputError('give a file of numbers, or a list as in --values "4 -3 5"');
  }
  const source = values === undefined ? displayName(file ?? "-") : "--values";
  const text = values === undefined ? readTextChunks(file ?? "-") : [values];
  const capacity = algorithm?.some((number) => number !== LINEAR) ? MAX_KEPT_NUMBERS : KEPT_NUMBERS;
  try {
    const numbers = await readNumbers(text, column, capacity);
    for (const warning of numbers.warnings) warn(`${source}: ${warning}`);
    if (numbers.run.length === 0) warn(`${source} is empty`);
    return numbers;
  } catch (error) {
    const needsSource = error instanceof InputError && !error.message.startsWith(`cannot read ${source}`);
    throw needsSource ? new InputError(`${source}: ${error.message}`) : error;
  }
}

function quickAlgorithms({ units }: Decimals): number[] {
  return units ? ALL_ALGORITHMS.filter((number) => isQuick(ALGORITHMS[number - 1], units.length)) : [LINEAR];
}

function runAlgorithms(wanted: readonly number[], { units, places, run }: Decimals): Run[] {
  const { length: n, best, additions, seconds } = run;
  if (units) return measure(timeTrials, chooseAlgorithms(wanted, [n]), [units], places);
  if (wanted.some((number) => number !== LINEAR)) {
    throw new InputError(`only maxSubSum4 takes over ${formatCount(MAX_KEPT_NUMBERS)} numbers; use --algorithm 4`);
  }
  return [{ algorithm: "maxSubSum4", n, result: fromUnits(best, places), additions, seconds }];
}

function describeRun({ start, end }: BestRun): string {
  if (start === null || end === null) return "The best run is empty: no number is positive.";
  return `The best run is from number ${formatCount(start)} to number ${formatCount(end)}, counting from 1.`;
}

export async function run(file: string | undefined, options: RunOptions): Promise<void> {
  const numbers = await readInput(file, options);
  const { start, end, length } = numbers.run;
  const wanted = options.algorithm ?? quickAlgorithms(numbers);
  const skipped = options.algorithm ? [] : ALGORITHMS.filter((_, i) => !wanted.includes(i + 1)).map(({ name }) => name);
  if (skipped.length > 0) {
    warn(`skipped ${skipped.join(", ")}: too slow for ${formatCount(length)} numbers, unless --algorithm asks`);
  }
  const runs = runAlgorithms(wanted, numbers).map((measured) => ({ ...measured, start, end }));
  printResult(options, { runs, skipped }, () => `${formatRuns(runs)}\n\n${describeRun(numbers.run)}`);
}

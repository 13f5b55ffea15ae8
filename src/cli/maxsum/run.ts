import { InputError } from "../../common/errors.js";
import type { Decimals } from "../../maxsum/decimals.js";
import { parseNumbers } from "../../maxsum/parse.js";
import { displayName, readText } from "../files.js";
import type { CommonOptions } from "../options.js";
import { printResult, warn } from "../output.js";
import { formatRuns, measure } from "./measure.js";
import { MAX_INPUT_CHARACTERS } from "./settings.js";
import { chooseAlgorithms } from "./workload.js";

export interface RunOptions extends CommonOptions {
  values?: string;
  algorithm: number[];
}

function parseFrom(source: string, text: string): Decimals {
  try {
    const numbers = parseNumbers(text);
    for (const warning of numbers.warnings) warn(`${source}: ${warning}`);
    if (text.trim() === "") warn(`${source} is empty`);
    return numbers;
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${source}: ${error.message}`) : error;
  }
}

async function readNumbers(file: string | undefined, values: string | undefined): Promise<Decimals> {
  if (values !== undefined) {
    if (file !== undefined) throw new InputError("give a file or --values, not both; put a list with spaces in quotes");
    return parseFrom("--values", values);
  }
  if (file === undefined && process.stdin.isTTY) {
    throw new InputError('give a file of numbers, or a list as in --values "4 -3 5"');
  }
  file ??= "-";
  return parseFrom(displayName(file), await readText(file, MAX_INPUT_CHARACTERS));
}

export async function run(file: string | undefined, options: RunOptions): Promise<void> {
  const { units, places } = await readNumbers(file, options.values);
  const runs = measure(chooseAlgorithms(options.algorithm, [units.length]), [units], places);
  printResult(options, { runs }, () => formatRuns(runs));
}

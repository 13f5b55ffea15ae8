/** Reads numbers from text, and runs and times the algorithms on them. */
import { InputError } from "../../common/errors.js";
import { formatCount } from "../../common/format.js";
import { Stopwatch, timeTrials } from "../../growth/timing/internal.js";
import { type Algorithm, ALGORITHMS, type AlgorithmName, isQuick } from "../algorithms.js";
import { type Decimals, fromUnits } from "../decimals.js";
import { type AlgorithmRun, measureAlgorithms } from "../measure.js";
import { readNumbers, type ReadOptions } from "../read/numbers.js";
import { algorithmsNumbered, checkWorkload } from "./workload.js";

export interface RunSumsOptions extends Pick<ReadOptions, "decimal" | "delimiter" | "header" | "totals" | "nonEmpty"> {
  /** Numbers from 1 to 4. By default, all that are quick enough for the input. */
  algorithms?: readonly number[];
  /** The column of a table: its name, or its number from 1. */
  column?: string | number;
  /** What messages call the text, such as its file's name. */
  source?: string;
  onWarning?: (message: string) => void;
  /** Called before anything is timed, if some algorithms are left out as too slow for n numbers. */
  onSkip?: (names: AlgorithmName[], n: number) => void;
}

export interface SumsResult {
  /** `start` and `end` give the best run's place, counted from 1. They are null if it is empty. */
  runs: (AlgorithmRun & { start: number | null; end: number | null })[];
  skipped: AlgorithmName[];
}

type Text = string | AsyncIterable<string>;

/** The linear algorithm can stream. The others need every number in memory. */
const needsAllNumbers = ({ name }: Algorithm): boolean => name !== "maxSubSum4";
/** How many numbers are kept in memory by default. */
const KEPT_NUMBERS = 2_000_000;
/** How many are kept if an algorithm that needs them all is asked for. */
const MAX_KEPT_NUMBERS = 50_000_000;

async function readInput(
  text: Text,
  capacity: number,
  { column, source = "the input", onWarning, ...options }: RunSumsOptions,
): Promise<Decimals> {
  // An error from the caller's stream is passed on unchanged. Only a mistake in the text gets the source's name.
  let streamError: unknown;
  async function* parts(): AsyncGenerator<string> {
    try {
      for await (const part of typeof text === "string" ? [text] : text) {
        if (typeof part !== "string") throw new InputError("a stream must give strings; set its encoding to utf8");
        yield part;
      }
    } catch (error) {
      streamError = error;
      throw error;
    }
  }
  try {
    const numbers = await readNumbers(parts(), { ...options, column: column?.toString(), capacity });
    for (const warning of numbers.warnings) onWarning?.(`${source}: ${warning}`);
    if (numbers.run.length === 0) onWarning?.(`${source} is empty`);
    return numbers;
  } catch (error) {
    if (!(error instanceof InputError) || error === streamError) throw error;
    throw new InputError(`${source}: ${error.message}`, { code: error.code });
  }
}

function quickAlgorithms({ units }: Decimals): Algorithm[] {
  return ALGORITHMS.filter((algorithm) => (units ? isQuick(algorithm, units.length) : !needsAllNumbers(algorithm)));
}

function runAlgorithms(
  algorithms: readonly Algorithm[],
  { units, places, run }: Decimals,
  { onWarning }: RunSumsOptions,
): AlgorithmRun[] {
  const { length: n, best, additions, seconds } = run;
  if (units) {
    checkWorkload(algorithms, [n], onWarning);
    const stopwatch = new Stopwatch();
    const runs = measureAlgorithms((trials) => timeTrials(trials, stopwatch), algorithms, [units], places);
    // The textbook's algorithms are what is timed. Where they find the empty run, the largest number replaces it.
    return best < 0 ? runs.map((each) => ({ ...each, result: fromUnits(best, places) })) : runs;
  }
  if (algorithms.some(needsAllNumbers)) {
    throw new InputError(`only maxSubSum4 takes over ${formatCount(MAX_KEPT_NUMBERS)} numbers`, {
      code: "too-many-numbers",
    });
  }
  return [{ algorithm: "maxSubSum4", n, result: fromUnits(best, places), additions, seconds }];
}

/** `text` is a list of numbers or a table, whole or as a stream of strings. */
export async function runSums(text: Text, options: RunSumsOptions = {}): Promise<SumsResult> {
  // An array of strings would pass for a stream, and its numbers would run together.
  if (typeof text !== "string" && typeof text?.[Symbol.asyncIterator] !== "function") {
    throw new InputError('give the numbers as text, such as "4 -3 5", or as a stream of strings');
  }
  const requested = options.algorithms && algorithmsNumbered(options.algorithms);
  const numbers = await readInput(text, requested?.some(needsAllNumbers) ? MAX_KEPT_NUMBERS : KEPT_NUMBERS, options);
  const { start, end, length } = numbers.run;
  const algorithms = requested ?? quickAlgorithms(numbers);
  const skipped = requested ? [] : ALGORITHMS.filter((each) => !algorithms.includes(each)).map(({ name }) => name);
  if (skipped.length > 0) options.onSkip?.(skipped, length);
  return { runs: runAlgorithms(algorithms, numbers, options).map((run) => ({ ...run, start, end })), skipped };
}

import { expose } from "comlink";
import { InputError } from "../../src/common/errors.js";
import { formatCount } from "../../src/common/format.js";
import { Stopwatch, timeTrials } from "../../src/growth/timing/internal.js";
import { type AdditionCount, type AlgorithmName, countAdditions } from "../../src/maxsum/index.js";
import {
  type AlgorithmRun,
  ALGORITHMS,
  measureAlgorithms,
  readNumbers,
  type ReadOptions,
  studyInput,
} from "../../src/maxsum/internal.js";

const MAX_NUMBERS = 2_000_000;
const MAX_CHARACTERS = 50_000_000;

/** The i-th number is `units[i]` × 10^−`places`. The run's ends count from 1, and are null if it is empty. */
export interface Reading {
  units: Float64Array;
  places: number;
  best: number;
  start: number | null;
  end: number | null;
  warnings: string[];
}

export interface Study {
  runs: AlgorithmRun[];
  /** The timer's step, in seconds. */
  tick: number;
}

function tooMuch(limit: number, things: string): InputError {
  return new InputError(`this page takes up to ${formatCount(limit)} ${things}; abax maxsum run takes any number`);
}

const api = {
  async read(text: string, options: ReadOptions): Promise<Reading> {
    if (text.length > MAX_CHARACTERS) throw tooMuch(MAX_CHARACTERS, "characters");
    const { units, places, run, warnings } = await readNumbers([text], { ...options, capacity: MAX_NUMBERS });
    if (!units) throw tooMuch(MAX_NUMBERS, "numbers");
    return { units, places, best: run.best, start: run.start, end: run.end, warnings };
  },

  count(names: AlgorithmName[], units: Float64Array, nonEmpty: boolean): Partial<Record<AlgorithmName, AdditionCount>> {
    return Object.fromEntries(names.map((name) => [name, countAdditions(name, units, { nonEmpty })]));
  },

  study(sizes: number[], onProgress: (done: number) => void): Study {
    const stopwatch = new Stopwatch();
    const inputs = sizes.map(studyInput);
    const runs = measureAlgorithms((trials) => timeTrials(trials, stopwatch, onProgress), ALGORITHMS, inputs);
    return { runs, tick: stopwatch.tick };
  },
};

export type SumsApi = typeof api;
expose(api);

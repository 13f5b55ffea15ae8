import { formatCount, formatSeconds, formatTable } from "../../common/format.js";
import { timeTrials } from "../../growth/timing.js";
import type { Algorithm, AlgorithmName } from "../../maxsum/algorithms.js";
import { countAdditions } from "../../maxsum/checked.js";
import { fromUnits } from "../../maxsum/decimals.js";

export interface Run {
  algorithm: AlgorithmName;
  n: number;
  result: number;
  additions: number;
  /** For one call. */
  seconds: number;
}

/** Times each algorithm on each input, then counts additions in calls of their own. Inputs are in units of 10^−`places`. */
export function measure(algorithms: readonly Algorithm[], inputs: readonly Float64Array[], places = 0): Run[] {
  const trials = inputs.flatMap((input) => algorithms.map(({ name, run }) => ({ name, run, input })));
  return timeTrials(trials).map(({ result, seconds }, i) => {
    const { name, input } = trials[i];
    const { result: counted, additions } = countAdditions(name, input);
    if (counted !== result) throw new Error(`${name} gave ${result} when timed, but ${counted} when counted`);
    return { algorithm: name, n: input.length, result: fromUnits(result, places), additions, seconds };
  });
}

export function formatRuns(runs: readonly Run[]): string {
  const rows = runs.map(({ algorithm, n, result, additions, seconds }) => [
    algorithm,
    formatCount(n),
    String(result),
    formatCount(additions),
    formatSeconds(seconds),
  ]);
  return formatTable([["algorithm", "n", "result", "additions", "time"], ...rows], "lrrrr");
}

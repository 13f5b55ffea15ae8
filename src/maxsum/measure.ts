import type { Algorithm, AlgorithmName } from "./algorithms.js";
import { countAdditions } from "./checked.js";
import { fromUnits } from "./decimals.js";

/** The caller supplies the timing harness, so that this library depends on no other. */
type Timer = (trials: { run: Algorithm["run"]; input: Float64Array }[]) => { result: number; seconds: number }[];

export interface AlgorithmRun {
  algorithm: AlgorithmName;
  n: number;
  result: number;
  additions: number;
  /** For one call. */
  seconds: number;
}

/** Times each algorithm on each input, then counts additions in calls of their own. Inputs are in units of 10^−`places`. */
export function measureAlgorithms(
  time: Timer,
  algorithms: readonly Algorithm[],
  inputs: readonly Float64Array[],
  places = 0,
): AlgorithmRun[] {
  const trials = inputs.flatMap((input) => algorithms.map(({ name, run }) => ({ name, run, input })));
  return time(trials).map(({ result, seconds }, i) => {
    const { name, input } = trials[i];
    const { result: counted, additions } = countAdditions(name, input);
    if (counted !== result) throw new Error(`${name} gave ${result} when timed, but ${counted} when counted`);
    return { algorithm: name, n: input.length, result: fromUnits(result, places), additions, seconds };
  });
}

/** Foresees a long run before any of it is done. */
import { InputError } from "../../common/errors.js";
import { formatCount, formatSeconds } from "../../common/format.js";
import { type Algorithm, ALGORITHMS } from "../../maxsum/algorithms.js";
import { warn } from "../output.js";
import { MAX_ADDITIONS } from "./settings.js";

/** Each addition is made twice, timed and counted, at a nanosecond or two. */
const SECONDS_PER_ADDITION = 3e-9;
const NOTICEABLE_SECONDS = 10;

function workload(algorithms: readonly Algorithm[], sizes: readonly number[]): number {
  return algorithms.flatMap((algorithm) => sizes.map(algorithm.workload)).reduce((sum, work) => sum + work, 0);
}

/** The algorithms with these numbers, slowest first. Throws if they would take too long on these sizes. */
export function chooseAlgorithms(numbers: readonly number[], sizes: readonly number[]): Algorithm[] {
  const chosen = ALGORITHMS.filter((_, i) => numbers.includes(i + 1));
  const additions = workload(chosen, sizes);
  const seconds = additions * SECONDS_PER_ADDITION;
  const forecast = `${chosen[0].name} would take roughly ${formatSeconds(seconds)} to reach n = ${formatCount(Math.max(...sizes))}`;
  if (additions > MAX_ADDITIONS) {
    const faster = ALGORITHMS.flatMap((_, i) => (workload(ALGORITHMS.slice(i), sizes) <= MAX_ADDITIONS ? [i + 1] : []));
    throw new InputError(
      `${forecast}; use a smaller n, or choose the faster ones with --algorithm ${faster.join(",")}`,
    );
  }
  if (seconds > NOTICEABLE_SECONDS) warn(forecast);
  return chosen;
}

/** Predicts a long run before any of it is done. */
import { InputError } from "../../common/errors.js";
import { formatCount, formatSeconds } from "../../common/format.js";
import { type Algorithm, ALGORITHMS } from "../algorithms.js";
import { ALL_ALGORITHMS } from "../defaults.js";

/** A few minutes of work. */
const MAX_ADDITIONS = 1e11;
/** Each addition is made twice, timed and counted, at a nanosecond or two. */
const SECONDS_PER_ADDITION = 3e-9;
const NOTICEABLE_SECONDS = 10;

export class TooMuchWorkError extends InputError {
  constructor(
    message: string,
    /** The numbers of the algorithms that would finish. */
    readonly fasterAlgorithms: number[],
  ) {
    super(message, { code: "too-much-work" });
  }
}

function workload(algorithms: readonly Algorithm[], sizes: readonly number[]): number {
  return algorithms.flatMap((algorithm) => sizes.map(algorithm.workload)).reduce((sum, work) => sum + work, 0);
}

/** The algorithms with these numbers, slowest first. */
export function algorithmsNumbered(numbers: readonly number[]): Algorithm[] {
  if (numbers.length === 0 || !numbers.every((number) => ALL_ALGORITHMS.includes(number))) {
    throw new InputError("give one or more algorithms, as numbers from 1 to 4");
  }
  return ALGORITHMS.filter((_, i) => numbers.includes(i + 1));
}

/** Throws if the algorithms, given slowest first, would take too long on these sizes. Warns if they take a while. */
export function checkWorkload(
  algorithms: readonly Algorithm[],
  sizes: readonly number[],
  onWarning?: (message: string) => void,
): void {
  const additions = workload(algorithms, sizes);
  const seconds = additions * SECONDS_PER_ADDITION;
  const forecast = `${algorithms[0].name} would take roughly ${formatSeconds(seconds)} to reach n = ${formatCount(Math.max(...sizes))}`;
  if (additions > MAX_ADDITIONS) {
    const faster = ALL_ALGORITHMS.filter((number) => workload(ALGORITHMS.slice(number - 1), sizes) <= MAX_ADDITIONS);
    throw new TooMuchWorkError(`${forecast}; use a smaller n`, faster);
  }
  if (seconds > NOTICEABLE_SECONDS) onWarning?.(forecast);
}

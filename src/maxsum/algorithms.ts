import * as counted from "./counted.js";
import * as textbook from "./textbook.js";

export type AlgorithmName = "maxSubSum1" | "maxSubSum2" | "maxSubSum3" | "maxSubSum4";

export interface Algorithm {
  name: AlgorithmName;
  order: string;
  run: (values: ArrayLike<number>) => number;
  runCounted: (values: ArrayLike<number>, tally: counted.Tally) => number;
  /** Roughly the additions to expect. It is only used to predict a long run, and is never reported as a count. */
  workload: (n: number) => number;
}

export const ALGORITHMS: readonly Algorithm[] = [
  {
    name: "maxSubSum1",
    order: "O(n³)",
    run: textbook.maxSubSum1,
    runCounted: counted.maxSubSum1,
    workload: (n) => n ** 3 / 6,
  },
  {
    name: "maxSubSum2",
    order: "O(n²)",
    run: textbook.maxSubSum2,
    runCounted: counted.maxSubSum2,
    workload: (n) => n ** 2 / 2,
  },
  {
    name: "maxSubSum3",
    order: "O(n log n)",
    run: textbook.maxSubSum3,
    runCounted: counted.maxSubSum3,
    workload: (n) => n * Math.log2(2 * n + 1),
  },
  { name: "maxSubSum4", order: "O(n)", run: textbook.maxSubSum4, runCounted: counted.maxSubSum4, workload: (n) => n },
];

/** Whether n numbers take it no more than a few seconds. */
export function isQuick({ workload }: Algorithm, n: number): boolean {
  return workload(n) <= 1e9;
}

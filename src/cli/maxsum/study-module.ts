/** The study's growth module. */
import { ALGORITHMS } from "../../maxsum/algorithms.js";
import { STUDY_BLOCK } from "./settings.js";

export function input(n: number): Float64Array {
  return new Float64Array(n).map((_, i) => STUDY_BLOCK[i % STUDY_BLOCK.length]);
}

export const [maxSubSum1, maxSubSum2, maxSubSum3, maxSubSum4] = ALGORITHMS.map(({ run }) => run);

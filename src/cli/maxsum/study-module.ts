/** The study's growth module. */
import { ALGORITHMS } from "../../maxsum/algorithms.js";

export { studyInput as input } from "../../maxsum/study.js";

export const [maxSubSum1, maxSubSum2, maxSubSum3, maxSubSum4] = ALGORITHMS.map(({ run }) => run);

/** The module that the study gives to `measureGrowth`. */
import { ALGORITHMS } from "../algorithms.js";

export { studyInput as input } from "../study-input.js";

export const [maxSubSum1, maxSubSum2, maxSubSum3, maxSubSum4] = ALGORITHMS.map(({ run }) => run);

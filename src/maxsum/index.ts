export { InputError } from "../common/errors.js";
export type { AlgorithmName } from "./algorithms.js";
export { countAdditions, maxSubSum1, maxSubSum2, maxSubSum3, maxSubSum4 } from "./checked.js";
export type { AdditionCount, Sequence, SumOptions } from "./checked.js";
export { max3 } from "./textbook.js";

/** Not public. What the command, the reports and the app need besides index.ts. It runs in a browser. */
export { ALGORITHMS, isQuick } from "./algorithms.js";
export { fromUnits } from "./decimals.js";
export { formatRuns } from "./format.js";
export { type AlgorithmRun, measureAlgorithms } from "./measure.js";
export { readNumbers, type ReadOptions } from "./read/numbers.js";
export { studyInput } from "./study-input.js";

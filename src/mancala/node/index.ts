/** `abax/mancala/node`: the parts of the Mancala library that need Node's threads or files. */
export { InputError } from "../../common/errors.js";
export type { SolverProgress } from "../solver/types.js";
export { type TrainingOptions, type TrainingProgress, trainWeights } from "../training/train.js";
export { exportScheme, type SchemeExport, type SchemeExportOptions } from "./export-scheme.js";
export { searchWithThreads, type ThreadedSearchOptions } from "./search/threaded-search.js";
export { solveWithThreads, type ThreadedSolveOptions } from "./solver/threaded-solve.js";

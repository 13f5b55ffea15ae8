export { InputError } from "../common/errors.js";
export { type CheckedGrowth, checkGrowth, type CheckGrowthOptions, type Expectation } from "./expectations.js";
export { type Fit, fitGrowth, type FitOptions, type Point } from "./fit.js";
export type { Law } from "./laws.js";
export { type Growth, type GrowthOptions, measureGrowth } from "./measure.js";
export { measurePrograms, type Program, type ProgramOptions } from "./programs/measure-programs.js";

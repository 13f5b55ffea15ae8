export { InputError } from "../../common/errors.js";
export * from "./circuits/index.js";
export {
  countExpression,
  countFormula,
  type Features,
  findFeatures,
  type FormulaSize,
  sampleFormula,
  type SampleOptions,
} from "./questions.js";
export { type Formula, readFormula, type ReadOptions } from "./read.js";

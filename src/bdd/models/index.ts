export { InputError } from "../../common/errors.js";
export * from "./circuits/index.js";
export type { Choice } from "./choice.js";
export type { BuildProgress } from "./cnf/effort.js";
export {
  countExpression,
  countFormula,
  type FeatureOptions,
  type Features,
  findConflict,
  findFeatures,
  type FormulaSize,
  sampleFormula,
  type SampleOptions,
} from "./questions.js";
export type { NnfFiles } from "./nnf-file.js";
export { type Formula, readFormula, type ReadOptions, saveNnf } from "./read.js";
export type { Attributes, AttributeValue, Feature, FeatureGroup, ReadImport } from "./uvl/model.js";

export { InputError } from "../../../common/errors.js";
export { analyzeFaultTree, type FaultTreeAnalysis, type FaultTreeOptions } from "./analyze.js";
export type { CutSet } from "./cut-sets.js";
export type { Importance } from "./probability.js";
export type { ModelFile } from "./xml.js";

export { InputError } from "../common/errors.js";
export { Bdd } from "./runtime/bdd.js";
export { BitVector } from "./builders/bit-vector.js";
export type { Domain } from "./builders/domain.js";
export { LimitError } from "./errors.js";
export { Manager, type ManagerOptions } from "./runtime/manager.js";
export type { ByVariable, Variable } from "./runtime/variables.js";
export * from "./files.js";

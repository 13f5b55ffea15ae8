export { InputError } from "../common/errors.js";
export { Bdd } from "./bdd.js";
export { BitVector } from "./bit-vector.js";
export type { Domain } from "./domain.js";
export { LimitError } from "./errors.js";
export { Manager, type ManagerOptions } from "./manager.js";
export type { ByVariable, Variable } from "./variables.js";
export * from "./files.js";

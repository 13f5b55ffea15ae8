export { InputError } from "../common/errors.js";
export { Bdd } from "./bdd.js";
export { LimitError } from "./errors.js";
export { Manager, type ManagerOptions } from "./manager.js";

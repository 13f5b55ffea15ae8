/** The constants that the command's declaration needs without loading the library. */
export { type Law, LAWS, powerOf } from "./laws.js";

export const DEFAULT_BUDGET = 2;
/** Every run of a program pays for its start-up, so programs need more than functions do. */
export const DEFAULT_PROGRAM_BUDGET = 10;
export const DEFAULT_TIMEOUT = 10;

export const MAX_SECONDS = 86_400;
export const MAX_SIZE = 1_000_000_000;
export const MAX_SIZES = 200;
/** Each has a process, and all are alive at once. */
export const MAX_CANDIDATES = 24;

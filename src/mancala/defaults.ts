/** The limits that the commands declare. This file imports nothing, so that `abax --help` starts fast. */

export const MAX_BOWLS = 12;
/** In each bowl at the start. */
export const MAX_STONES = 24;
export const MAX_DEPTH = 100;
/** Agrees with kernel/constants.ts. */
export const MAX_SEARCH_THREADS = 16;
export const MAX_SOLVER_THREADS = 64;
/** The CPU time a move that an exported Scheme entrant assumes. */
export const DEFAULT_EXPORT_SECONDS = 60;
/** The memory that it assumes, which is the referee's usual limit. */
export const DEFAULT_EXPORT_MEGABYTES = 1024;

/** For each position of a game's analysis. */
export const ANALYSIS_NODES = 300_000;
export const MAX_ANALYSIS_NODES = 100_000_000;

export const MIN_TRAINING_EFFORT = 0.01;
export const MAX_TRAINING_EFFORT = 50;
/** A weights file has up to 125 KB. */
export const MAX_WEIGHTS_CHARACTERS = 1_000_000;

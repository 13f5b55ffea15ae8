/** Not public. What a command's declaration needs without loading the arena. */
export { DEFAULT_LIMITS, DEFAULT_OUTPUT_LIMIT } from "./records/limits.js";
export { DEFAULT_OPPONENTS, MIN_GAMES_EACH, RANGES, SANDBOX_MODES, type SandboxMode } from "./runners/ranges.js";
export { OPENING_KINDS } from "./openings/opening-kinds.js";
export { isWorkerName } from "./queue/worker/worker-name.js";

/** A check's time for a move is short, so that it is quick, and so that a slower search meets the last chance. */
export const CHECK_SECONDS = 0.2;

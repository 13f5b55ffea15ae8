/** Not public. What a command's declaration needs without loading the arena. */
export { CHECK_SECONDS } from "./check/seconds.js";
export { DEFAULT_LIMITS, DEFAULT_OUTPUT_LIMIT } from "./records/limits.js";
export { DEFAULT_OPPONENTS, MIN_GAMES_EACH, RANGES, SANDBOX_MODES, type SandboxMode } from "./runners/ranges.js";
export { OPENING_KINDS } from "./openings/opening-kinds.js";
export { isWorkerName } from "./queue/worker/worker-name.js";

/** Not public. What a command's declaration needs without loading the arena. */
export { CHECK_SECONDS } from "./check/seconds.js";
export { DEFAULT_LIMITS, DEFAULT_OUTPUT_LIMIT } from "./records/limits.js";
export { RANGES, SANDBOX_MODES, type SandboxMode } from "./runners/ranges.js";
export { OPENING_KINDS } from "./openings/opening-kinds.js";
export { isWorkerName } from "./queue/worker/worker-name.js";
export { DEFAULT_OPPONENTS, LEAGUE_RANGES, MIN_GAMES_EACH } from "./league/defaults.js";

/** Not public. What a command's declaration needs without loading the arena. */
export { DEFAULT_LIMITS, DEFAULT_OUTPUT_LIMIT } from "./records/limits.js";
export {
  DEFAULT_OPPONENTS,
  isWorkerName,
  LEAGUE_OPENING_KINDS,
  MIN_GAMES_EACH,
  OPENING_KINDS,
  RANGES,
  SANDBOX_MODES,
  type SandboxMode,
} from "./runners/ranges.js";

/** A check's time for a move is short, so that it is quick, and so that a slower search meets the last chance. */
export const CHECK_SECONDS = 0.2;

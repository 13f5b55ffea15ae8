/** Not public. What the command and KGP need of the arena besides index.ts. */
export { playLeague } from "./league/run.js";
export { isClassDownload } from "./check/check-class.js";
export { OptionsError } from "./options-error.js";
export type { CompetitionOptions } from "./competition/run.js";
export { moduleScript } from "./publish/results-page.js";
export { Feed } from "./competition/feed.js";
export { playCup } from "./cup/run.js";
export { GameInProgress } from "./records/game-in-progress.js";
export type { EarlierAttempt, Forfeit, GameRecord, ReplayReason } from "./records/game-record.js";
export { parseRecord, replayRecord } from "./records/parse-record.js";
export { loadStoredGame } from "./store/game-module.js";
export { withEntrantsPaused } from "./process/entrant-process.js";
export { describeWarning } from "./runners/warnings.js";
export type { MatchGame, PlayerScore } from "./match/score.js";
export { type Hypotheses, LLR_BOUND, type Sprt } from "./match/statistics.js";
export { FORFEIT_CAUSES } from "./records/game-record.js";
export { engineUsersNote, formatScores } from "./publish/wording.js";
export type { SkippedFile } from "./intake/hand-ins.js";

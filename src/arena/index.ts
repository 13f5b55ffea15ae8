import type { DefaultRules, GameRules } from "../games/internal.js";
import type { GameRecord as RecordOfAnyGame } from "./records/game-record.js";
import type { GameJob as JobOfAnyGame } from "./records/game-runner.js";

export { InputError } from "../common/errors.js";
export type { StartPosition } from "../games/internal.js";
export {
  askEntrant,
  type EntrantAnswer,
  type EntrantOptions,
  type OpenEntrant,
  openEntrant,
} from "./ask/open-entrant.js";
export {
  checkClass,
  checkEntrant,
  type CheckOptions,
  type ClassCheckOptions,
  type LeagueOptions,
  type MatchOptions,
  runLeague,
  runMatch,
  runRubricMatches,
  type RubricMatchOptions,
  runTournament,
  type TournamentOptions,
} from "./assignment/assignment-file.js";
export type { ClassCheckReport } from "./check/check-class.js";
export type { CheckReport } from "./check/trials.js";
export { type Entrant, readEntrant } from "./entrants/entrant.js";
export { starter } from "./entrants/starter.js";
export { fillGradebook, type GradesOptions, type GradesReport } from "./grades/fill-gradebook.js";
export type { Forfeit, GameEnd, MoveOutput } from "./records/game-record.js";
export type { LeagueForecast } from "./league/forecast.js";
export type { LeagueReport } from "./league/run.js";
export type { AttemptResult, MoveEvent, PlayOptions } from "./records/game-runner.js";
export { DEFAULT_LIMITS, type Limits } from "./records/limits.js";
export { Referee, type RefereeOptions } from "./referee/referee.js";
export type { PlayingOptions } from "./runners/playing-options.js";
export type { OptionWarning } from "./runners/warnings.js";
export type { TournamentReport } from "./cup/run.js";
export { readTournamentStatus, type TournamentStatus } from "./cup/status.js";
export type { GradescopeOptions } from "./match/gradescope.js";
export type { MatchProgress, MatchResult, RubricMatchResult } from "./match/run-match.js";
export { runWorker, type WorkerAbilities, type WorkerOptions, type WorkerResult } from "./queue/worker/worker.js";

// Unless a program says otherwise, the game is the default one.
export type GameJob<Rules extends GameRules = DefaultRules> = Omit<JobOfAnyGame<Rules>, "game"> & { game?: string };
export type GameRecord<Rules extends GameRules = DefaultRules> = RecordOfAnyGame<Rules>;

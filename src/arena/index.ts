export { InputError } from "../common/errors.js";
export { type Entrant, readEntrant } from "./entrants/entrant.js";
export { DEFAULT_LIMITS } from "./records/game-record.js";
export type { Forfeit, GameEnd, GameJob, GameRecord, Limits, MoveEvent, PlayOptions } from "./records/game-record.js";
export { Referee, type RefereeOptions } from "./referee/referee.js";

export { InputError } from "../common/errors.js";
export { type Entrant, readEntrant } from "./entrant.js";
export { DEFAULT_LIMITS } from "./game.js";
export type { Forfeit, GameEnd, GameJob, GameRecord, Limits, MoveEvent, PlayOptions } from "./game.js";
export { Referee, type RefereeOptions } from "./referee.js";

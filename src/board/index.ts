export { InputError } from "../common/errors.js";
export { Board, type BoardOptions } from "./board.js";
export type { PlayerIterator } from "./iterator.js";
export { Player } from "./player.js";
export type { Reporter } from "./reporter.js";
export type { Order } from "./roster.js";

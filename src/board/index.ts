export { InputError } from "../common/errors.js";
export { Board, type BoardOptions } from "./board.js";
export type { PlayerIterator } from "./iterator.js";
export { Player } from "./player.js";
export type { Reporter } from "./reporter.js";
export type { Order } from "./player-trees.js";
export { runScript, type ScriptOptions, type ScriptResult } from "./script/run.js";

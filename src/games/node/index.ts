/** `abax/games`: the types for writing a game or its entrants, and the calls behind `abax game`. */
export { InputError } from "../../common/errors.js";
export type { GameContext } from "../defined/context.js";
export type { Position } from "../defined/position.js";
export type { GameDefinition, GameResult } from "../definition.js";
export type { Cell, Drawing } from "../drawing.js";
export type { Player } from "../game.js";
export type { GameCheck } from "./check-game.js";
export { openGame } from "./open-game.js";
export { type AppliedMoves, applyMoves, checkGame, perft } from "./questions.js";

export { InputError } from "../common/errors.js";
export { Engine, type EngineOptions, type SearchOptions, type SearchResult } from "./engine/engine.js";
export { firstPlayer, getfinalmove, getmove, type MoveContext, secondPlayer } from "./entrant.js";
export { applyMove, legalMoves } from "./game.js";
export { formatBoard, formatMove, parseBoard, parseMove } from "./notation.js";
export { perft } from "./perft.js";
export { startPosition, winnerOf } from "./position.js";
export type { Board, Direction, Ending, GameState, Move, Player, Position } from "./position.js";
export { makeRules, parseRules, type Preset, type Rules, type RuleSettings } from "./rules.js";

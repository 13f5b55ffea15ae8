/**
 * Not public: the rules, positions and notation, for the rest of Abax.
 * It loads no engine, so the app's first view and the entrants' host stay small. The engine is in engine/internal.ts.
 */
export type { ScoredMove } from "./engine/iterative-deepening.js";
export type { SearchOptions, SearchResult } from "./engine/search.js";
export type { MoveContext } from "./entrant.js";
export { applyMove, captures, checkPlayable, directionsOf, endingOf, fromRing, legalMoves, toRing } from "./game.js";
export { minimaxMove } from "./minimax.js";
export { checkMove, drawBoard, formatBoard, formatMove, parseBoard, parseMove } from "./notation.js";
export {
  BOWL_LETTERS,
  bowlsOf,
  hasMajority,
  leadOf,
  opponent,
  startPosition,
  stonesInBowls,
  sum,
  winnerOf,
} from "./position.js";
export type { Board, Direction, Ending, GameState, Move, Player, Position } from "./position.js";
export { judge, type Judgement, MISTAKE } from "./review/judge.js";
export {
  makeRules,
  MAX_BOWLS,
  MAX_STONES,
  parseRules,
  type Preset,
  PRESETS,
  type Rules,
  type RuleSettings,
  sameRules,
} from "./rules.js";
export { SolverError, type SolverErrorCode } from "./solver/error.js";
export { facingPit, ownBowlPit, sow, sowMove } from "./sowing.js";
export { checkWeightsFor, namesWeightsFormat, parseWeights, servesRules, type Weights } from "./weights/weights.js";

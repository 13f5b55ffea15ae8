/** Not public. The games as the arena, the command and the app see them. All of this runs in a browser. */
export {
  type FinalResult,
  formatSettings,
  type Game,
  type GameChoice,
  type GameRules,
  opponentOf,
  type Player,
  type StartPosition,
} from "./game.js";
export {
  type DefinedGame,
  defineGame,
  type GameModule,
  isDefinedGame,
  needsStartSeed,
} from "./defined/defined-game.js";
export { describePlace, GameFault } from "./defined/fault.js";
export { definitionFrom, type ModuleFunction } from "./defined/module-definition.js";
export type { Position } from "./defined/position.js";
export type { Settings } from "./definition.js";
export type { Cell, Drawing, GridDrawing, RingDrawing, TextDrawing } from "./drawing.js";
export {
  DEFAULT_GAME,
  type DefaultRules,
  findGame,
  isKnownGame,
  knownGameIds,
  moduleOf,
  parseModuleKey,
  registerGame,
} from "./registry.js";
export { START_SEEDS, startSeedOf, withStartSeed } from "./start-seed.js";

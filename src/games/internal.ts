/** Not public. The games as the arena, the command and the app see them. All of this runs in a browser. */
export {
  type FinalResult,
  type Game,
  type GameChoice,
  type GameRules,
  opponentOf,
  type Player,
  type StartPosition,
} from "./game.js";
export { DEFAULT_GAME, type DefaultRules, findGame, GAMES } from "./registry.js";

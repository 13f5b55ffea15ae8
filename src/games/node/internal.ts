/** Not public. The parts of each game that need Node. */
import type { DefinedGame } from "../defined/defined-game.js";
import { DEFINED_GAME_FILES, definedSupport } from "../defined/node/support.js";
import { MANCALA_FILES, mancalaSupport } from "../mancala/node/support.js";
import { DEFAULT_GAME, findGame } from "../registry.js";
import type { AdapterFiles, GameSupport } from "./support.js";

export { loadGameModule } from "../defined/node/load-module.js";
export { checkPlay } from "./check-game.js";
export { isAllowedGame, openGame } from "./open-game.js";
export * from "./starters.js";
export type * from "./support.js";

export function findSupport(key: string): GameSupport {
  const game = findGame(key);
  return game === DEFAULT_GAME ? mancalaSupport : definedSupport(game as DefinedGame);
}

/** A game's id will do as well as its key, since an entrant's file name gives only that. */
export function findAdapterFiles(game: string): AdapterFiles {
  return game === DEFAULT_GAME.id ? MANCALA_FILES : DEFINED_GAME_FILES;
}

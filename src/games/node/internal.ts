/** Not public. The parts of each game that need Node. */
import { mancalaSupport } from "../mancala/node/support.js";
import { findGame } from "../registry.js";
import type { GameSupport } from "./support.js";

export { loadGameModule } from "../defined/node/load-module.js";
export { checkPlay } from "./check-game.js";
export { openGame } from "./open-game.js";
export type * from "./support.js";

const SUPPORT: Record<string, GameSupport> = { mancala: mancalaSupport };

/** For the game of that id, or else for the default one. */
export function findSupport(id?: string): GameSupport {
  return SUPPORT[findGame(id).id];
}

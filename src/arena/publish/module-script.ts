/** A game's module as a script for the app and the posted page, which web/tournament/load-game.ts runs. */
import { findGame, isDefinedGame } from "../../games/internal.js";
import { MODULE_PROPERTY } from "./public-types.js";

/** Undefined for a built-in game. The script only leaves the module's function on its own element, for the page to call. */
export function moduleScript(key: string | undefined): string | undefined {
  const game = findGame(key);
  const code = isDefinedGame(game) ? game.module?.code : undefined;
  return code && `document.currentScript.${MODULE_PROPERTY} = ${code}`;
}

/** A game's module as a script for the app and the posted page, which web/tournament/load-game.ts runs. */
import { isKnownGame, moduleOf } from "../../games/internal.js";
import { MODULE_PROPERTY } from "./public-types.js";

/**
 * Undefined unless `key` is that of a module that has been loaded. The script only leaves the module's function on its
 * own element, for the page to call.
 */
export function moduleScript(key: string | undefined): string | undefined {
  const module = key !== undefined && isKnownGame(key) ? moduleOf(key) : undefined;
  return module && `document.currentScript.${MODULE_PROPERTY} = ${module.code}`;
}

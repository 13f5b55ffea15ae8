/** The value of --rules, for any game. */
import { InputError } from "../../common/errors.js";
import { DEFAULT_GAME } from "../../games/internal.js";
import { displayName, readText } from "../files.js";
import { MAX_RULES_CHARACTERS, readRules } from "../mancala/setup.js";

/** `game` is the game as the user named it. The game itself checks the settings. */
export async function readSettings(game: string, rules: string | undefined): Promise<object> {
  if (rules === undefined) return {};
  if (game.toLowerCase() === DEFAULT_GAME.id) return readRules({ rules });
  const text = await readText(rules, MAX_RULES_CHARACTERS);
  try {
    return JSON.parse(text) as object;
  } catch (error) {
    throw new InputError(`${displayName(rules)} is not JSON: ${(error as Error).message}`);
  }
}

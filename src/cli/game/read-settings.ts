/** The value of --rules, for any game. */
import { existsSync } from "node:fs";
import { InputError } from "../../common/errors.js";
import { DEFAULT_GAME, type Settings } from "../../games/internal.js";
import { PRESETS } from "../../mancala/internal.js";
import { displayName, readText } from "../files.js";
import { DEFAULT_PRESET, type RulesOptions } from "../mancala/options.js";
import { MAX_RULES_CHARACTERS, readRules } from "../mancala/setup.js";

/** `game` is the game as the user named it. The game itself checks the settings. */
export async function readSettings(
  game: string | undefined,
  { rules, bowls, stones }: Partial<RulesOptions>,
): Promise<Settings> {
  if (game === undefined || game.toLowerCase() === DEFAULT_GAME.id) {
    return { ...(await readRules({ rules: rules ?? DEFAULT_PRESET, bowls, stones })) };
  }
  const onlyForMancala = (flag: string): InputError =>
    new InputError(`${flag} is only for Mancala; another game takes its settings from a JSON file, with --rules FILE`);
  if (bowls !== undefined) throw onlyForMancala("--bowls");
  if (stones !== undefined) throw onlyForMancala("--stones");
  if (rules === undefined) return {};
  if (Object.hasOwn(PRESETS, rules.toLowerCase()) && !existsSync(rules)) throw onlyForMancala(`--rules ${rules}`);
  const text = await readText(rules, MAX_RULES_CHARACTERS);
  try {
    return JSON.parse(text) as Settings;
  } catch (error) {
    throw new InputError(`${displayName(rules)} is not JSON: ${(error as Error).message}`);
  }
}

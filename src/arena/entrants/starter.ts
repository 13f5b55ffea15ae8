/** The file that a student starts from: its name, and a working program in the chosen language. */
import { InputError, quote } from "../../common/errors.js";
import { STARTER_LANGUAGES } from "../../games/defaults.js";
import { DEFAULT_GAME, findGame } from "../../games/internal.js";
import { findAdapterFiles, type StarterLanguage, type Starters } from "../../games/node/internal.js";
import { LANGUAGES } from "../languages/registry.js";
import { oneOf, parseOptions } from "../runners/option-schema.js";
import { parseEntrantFileName } from "./file-names.js";

/** The file must reach the instructor from any system, and Windows forbids the most. */
const NOT_IN_FILE_NAMES = /[<>:"/\\|?*]/;

/** `game` is the name of a built-in game, or what `openGame` returns for a module. */
export function starter(
  name: string,
  language: StarterLanguage,
  game: string = DEFAULT_GAME.id,
): { fileName: string; source: string } {
  parseOptions(oneOf(STARTER_LANGUAGES), language, "language");
  const { endings, starters } = LANGUAGES[language];
  const fileName = `${name}-${findGame(game).id}${endings[0]}`;
  if (NOT_IN_FILE_NAMES.test(name) || !parseEntrantFileName(fileName)) {
    throw new InputError(
      `${quote(name)} cannot be an entrant's name, which is not empty, does not start with a dot, and has none of < > : " / \\ | ? * and no control character`,
    );
  }
  return { fileName, source: (starters as Starters)[findAdapterFiles(game).family](name) };
}

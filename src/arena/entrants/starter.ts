/** The programs that `abax new` writes. */
import { InputError, quote } from "../../common/errors.js";
import { STARTER_LANGUAGES } from "../../games/defaults.js";
import { DEFAULT_GAME, findGame } from "../../games/internal.js";
import { findSupport, type StarterLanguage } from "../../games/node/internal.js";
import { oneOf, parseOptions } from "../runners/option-schema.js";
import { endingOf, parseEntrantFileName } from "./file-names.js";

/** The file must reach the instructor from any system, and Windows forbids the most. */
const NOT_IN_FILE_NAMES = /[<>:"/\\|?*]/;

/** `game` is the name of a built-in game, or what `openGame` returns for a module. */
export function starter(
  name: string,
  language: StarterLanguage,
  game: string = DEFAULT_GAME.id,
): { fileName: string; source: string } {
  parseOptions(oneOf(STARTER_LANGUAGES), language, "language");
  const fileName = `${name}-${findGame(game).id}${endingOf(language)}`;
  if (NOT_IN_FILE_NAMES.test(name) || !parseEntrantFileName(fileName)) {
    throw new InputError(
      `${quote(name)} cannot be an entrant's name, which is not empty, does not start with a dot, and has none of < > : " / \\ | ? * and no control character`,
    );
  }
  return { fileName, source: findSupport(game).starter(name, language) };
}

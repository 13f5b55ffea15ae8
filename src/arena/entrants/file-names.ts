/** What an entrant's file is called: NAME-GAME, with an ending that gives its language. */
import { DEFAULT_GAME, knownGameIds } from "../../games/internal.js";
import { LANGUAGE_NAMES, type LanguageName, LANGUAGES } from "../languages/registry.js";

/** An entrant of several files has this ending, even if it was handed in as a folder. */
export const ARCHIVE_ENDING = ".zip";
export const ENDINGS = [...Object.values(LANGUAGES).flatMap(({ endings }) => endings), ARCHIVE_ENDING];

export interface EntrantFileName {
  name: string;
  /** The game's id. */
  game: string;
  /** An archive's language is that of its main file. */
  kind: LanguageName | "archive";
}

/** Names that differ only in letter case, or in how an accent is stored, are one name. */
export function nameKey(name: string): string {
  return name.normalize().toLowerCase();
}

/** NAME is as short as it can be, since one game's id may end in another's, as mini-othello does. */
function fileNamePattern(gameIds: readonly string[]): RegExp {
  return new RegExp(String.raw`^([^.\p{Cc}]\P{Cc}*?)-(${gameIds.join("|")})(\.\w+|)$`, "iu");
}

/**
 * Undefined unless a file of this name is an entrant for the game with that id, or without one for any known game.
 * Letter case does not matter after NAME.
 */
export function parseEntrantFileName(fileName: string, gameId?: string): EntrantFileName | undefined {
  const match = fileNamePattern(gameId === undefined ? knownGameIds() : [gameId]).exec(fileName.normalize());
  if (!match) return undefined;
  const ending = match[3].toLowerCase();
  const kind =
    ending === ARCHIVE_ENDING ? "archive" : LANGUAGE_NAMES.find((name) => LANGUAGES[name].endings.includes(ending));
  return kind && { name: match[1], game: match[2].toLowerCase(), kind };
}

/** The last word of a name like NAME-WORD.py that does not mention `gameId`. It may be the id of a module's game. */
export function guessGameId(fileName: string, gameId: string): string | undefined {
  const name = fileName.toLowerCase();
  const [, word, ending] = /.-([a-z][a-z0-9]*)(\.\w+)$/.exec(name) ?? [];
  return ENDINGS.includes(ending) && !name.includes(gameId) ? word : undefined;
}

/** The naming rule, for a message. */
export function describeFileNames(game: string = DEFAULT_GAME.id): string {
  const endings = ENDINGS.filter((ending) => ![...LANGUAGES.executable.endings, ARCHIVE_ENDING].includes(ending));
  return `NAME-${game}${endings.slice(0, -1).join(", ")} or ${endings.at(-1)}, or NAME-${game} for an executable`;
}

/** What an entrant's file is called: NAME-GAME, with an ending that gives its language. */
import { DEFAULT_GAME, knownGameIds } from "../../games/internal.js";

const LANGUAGE_BY_ENDING = {
  ".ss": "scheme",
  ".ts": "typescript",
  ".js": "javascript",
  ".mjs": "javascript",
  ".py": "python",
  ".java": "java",
  ".c": "c",
  ".cpp": "cpp",
  ".cc": "cpp",
  ".exe": "executable",
  "": "executable",
} as const;

export type Language = (typeof LANGUAGE_BY_ENDING)[keyof typeof LANGUAGE_BY_ENDING];

/** An entrant of several files has this ending, even if it was handed in as a folder. */
export const ARCHIVE_ENDING = ".zip";
export const ENDINGS = [...Object.keys(LANGUAGE_BY_ENDING), ARCHIVE_ENDING];

export interface EntrantFileName {
  name: string;
  /** The game's id. */
  game: string;
  /** An archive's language is that of its main file. */
  kind: Language | "archive";
}

/** NAME is as short as it can be, since one game's id may end in another's, as mini-othello does. */
function fileNamePattern(): RegExp {
  return new RegExp(String.raw`^([^.\p{Cc}]\P{Cc}*?)-(${knownGameIds().join("|")})(\.\w+|)$`, "iu");
}

/** Undefined unless a file of this name is an entrant. Letter case does not matter after NAME. */
export function parseEntrantFileName(fileName: string): EntrantFileName | undefined {
  const match = fileNamePattern().exec(fileName.normalize());
  const ending = match?.[3].toLowerCase();
  if (!match || ending === undefined || !ENDINGS.includes(ending)) return undefined;
  const kind = ending === ARCHIVE_ENDING ? "archive" : LANGUAGE_BY_ENDING[ending as keyof typeof LANGUAGE_BY_ENDING];
  return { name: match[1], game: match[2].toLowerCase(), kind };
}

/** The first ending of that language. */
export function endingOf(language: Language): string {
  return Object.entries(LANGUAGE_BY_ENDING).find(([, kind]) => kind === language)?.[0] as string;
}

/** The naming rule, for a message. */
export function describeFileNames(game: string = DEFAULT_GAME.id): string {
  const endings = ENDINGS.filter((ending) => !["", ".exe", ARCHIVE_ENDING].includes(ending));
  return `NAME-${game}${endings.slice(0, -1).join(", ")} or ${endings.at(-1)}, or NAME-${game} for an executable`;
}

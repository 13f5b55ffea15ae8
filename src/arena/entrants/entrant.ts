/** An entrant is one file, or a built-in player. */
import { createHash } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import { basename } from "node:path";
import { InputError, quote } from "../../common/errors.js";
import { DEFAULT_GAME, GAMES } from "../../games/internal.js";
import { BUILT_IN_NAMES, isBuiltIn, parseBuiltIn } from "./built-in-spec.js";

export type Language = "scheme" | "typescript" | "javascript" | "executable";

/** `hash` is the SHA-256 of the program, or of a built-in's `spec`, in hexadecimal. */
export type Entrant = ProgramEntrant | { kind: "built-in"; name: string; hash: string; spec: string };

export interface ProgramEntrant {
  kind: Language;
  name: string;
  hash: string;
  fileName: string;
  program: Uint8Array;
}

export const MAX_PROGRAM_BYTES = 64 * 2 ** 20;

const LANGUAGES: Record<string, Language> = {
  ".ss": "scheme",
  ".ts": "typescript",
  ".js": "javascript",
  ".mjs": "javascript",
  ".exe": "executable",
  "": "executable",
};

const FILE_NAME = new RegExp(
  String.raw`^([^.\p{Cc}]\P{Cc}*)-(${GAMES.map(({ id }) => id).join("|")})(\.ss|\.ts|\.m?js|\.exe|)$`,
  "iu",
);

/** The entrant's name and language, if a file of this name is an entrant. Letter case does not matter after NAME. */
export function parseEntrantFileName(fileName: string): { name: string; kind: Language } | undefined {
  const match = FILE_NAME.exec(fileName.normalize());
  return match ? { name: match[1], kind: LANGUAGES[match[3].toLowerCase()] } : undefined;
}

/** The id of the game that an entrant's file is named for. */
export function gameOfEntrant(fileName: string): string {
  return FILE_NAME.exec(fileName.normalize())?.[2].toLowerCase() ?? DEFAULT_GAME.id;
}

export function programEntrant(fileName: string, program: Uint8Array): ProgramEntrant {
  const parsed = fileName === basename(fileName) ? parseEntrantFileName(fileName) : undefined;
  if (!parsed) {
    throw new InputError(
      `${quote(fileName)} is not an entrant's file name: that is NAME-${DEFAULT_GAME.id}.ss, .ts, .js or .mjs, or NAME-${DEFAULT_GAME.id} for an executable`,
    );
  }
  return { ...parsed, hash: sha256(program), fileName, program };
}

/** `spec` is as in `greedy` or `engine:depth=8`, and is the entrant's name too. */
export function builtInEntrant(spec: string): Entrant {
  parseBuiltIn(spec);
  return { kind: "built-in", name: spec, hash: sha256(spec), spec };
}

/** Reads a player as the command line names one: a built-in, or an entrant's path. */
export async function readEntrant(player: string): Promise<Entrant> {
  if (isBuiltIn(player)) return builtInEntrant(player);
  const info = await stat(player).catch(() => undefined);
  if (!info?.isFile()) {
    const meant = await fileOfEntrantNamed(player);
    const hint = meant ? `; did you mean ${meant}?` : "";
    throw new InputError(`${player} is neither an entrant's file nor a built-in (${BUILT_IN_NAMES.join(", ")})${hint}`);
  }
  return programEntrant(basename(player), await readProgram(player, info.size));
}

export async function readProgram(path: string, size: number): Promise<Uint8Array> {
  if (size > MAX_PROGRAM_BYTES) throw new InputError(`${path} is over the limit of 64 MiB for a program`);
  return readFile(path).catch((error: NodeJS.ErrnoException) => {
    throw error.code === "EACCES" ? new InputError(`cannot read ${path}: permission denied`) : error;
  });
}

/** After `abax new pat`, students type `pat` or `pat-mancala` for the file. */
async function fileOfEntrantNamed(name: string): Promise<string | undefined> {
  const suffix = `-${DEFAULT_GAME.id}`;
  const stem = name.endsWith(suffix) ? name : name + suffix;
  for (const ending of Object.keys(LANGUAGES)) {
    const path = stem + ending;
    if ((await stat(path).catch(() => undefined))?.isFile()) return path;
  }
  return undefined;
}

export function sha256(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

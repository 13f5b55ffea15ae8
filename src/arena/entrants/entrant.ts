/** An entrant is a program of one file or several, or a built-in player. */
import { createHash } from "node:crypto";
import { readFile, stat } from "node:fs/promises";
import { basename, posix, resolve } from "node:path";
import { InputError, quote } from "../../common/errors.js";
import { explainFileError } from "../../common/node/file-errors.js";
import { readText } from "../../common/node/read-text.js";
import { knownGameIds } from "../../games/internal.js";
import type { Overlay, Sources } from "../languages/language.js";
import type { LanguageName } from "../languages/registry.js";
import {
  ENTRANT_LIMITS,
  findMainFile,
  isPartOfProgram,
  OVERLAY_FILE,
  packArchive,
  readProgramFolder,
  unpackArchive,
} from "./archive.js";
import { BUILT_IN_NAMES, isBuiltIn, parseBuiltIn } from "./built-in-spec.js";
import {
  ARCHIVE_ENDING,
  describeFileNames,
  ENDINGS,
  type EntrantFileName,
  parseEntrantFileName,
} from "./file-names.js";
import type { Files } from "./zip.js";

/** `hash` is the SHA-256, in hexadecimal, of the program, or of a built-in's `spec` and its weights' hash. */
export type Entrant = ProgramEntrant | BuiltInEntrant;

export interface BuiltInEntrant {
  kind: "built-in";
  name: string;
  hash: string;
  spec: string;
  /** The file that `spec` names, as it was when the entrant was read. */
  weights?: StoredFile;
}

/** A file that a run keeps, and sends to its workers, by its SHA-256. */
export interface StoredFile {
  hash: string;
  contents: Uint8Array;
}

export interface ProgramEntrant {
  kind: LanguageName;
  name: string;
  hash: string;
  /** For several files, this ends in .zip, and `program` is their archive. */
  fileName: string;
  program: Uint8Array;
}

function checkedFileName(fileName: string): EntrantFileName {
  const parsed = fileName === basename(fileName) ? parseEntrantFileName(fileName) : undefined;
  if (parsed) return parsed;
  throw new InputError(`${quote(fileName)} is not an entrant's file name: that is ${describeFileNames()}`);
}

export function sourcesOf({ fileName, program }: Pick<ProgramEntrant, "fileName" | "program">): Sources<LanguageName> {
  const parsed = checkedFileName(fileName);
  const isArchive = parsed.kind === "archive";
  const isWanted = (path: string): boolean => path === OVERLAY_FILE || isPartOfProgram(path);
  const files = isArchive ? unpackArchive(fileName, program, undefined, isWanted) : new Map([[fileName, program]]);
  const main = isArchive ? findMainFile(fileName, parsed, files) : fileName;
  const { name, game, kind } = checkedFileName(posix.basename(main));
  const marker = files.get(OVERLAY_FILE);
  const overlay = marker && (JSON.parse(Buffer.from(marker).toString()) as Overlay);
  return { main, files, name, game, kind: kind as LanguageName, isArchive, overlay };
}

/** An entrant from its stored bytes. For a student's own zip, use `handedInEntrant`. */
export function programEntrant(fileName: string, program: Uint8Array): ProgramEntrant {
  const { name } = checkedFileName(fileName);
  return { name, kind: sourcesOf({ fileName, program }).kind, hash: sha256(program), fileName, program };
}

/** An entrant from a file as it was handed in. A zip is packed afresh. */
export function handedInEntrant(fileName: string, contents: Uint8Array): ProgramEntrant {
  const isArchive = checkedFileName(fileName).kind === "archive";
  return programEntrant(fileName, isArchive ? packArchive(unpackArchive(fileName, contents)) : contents);
}

/** An entrant from the files of a folder NAME-GAME. */
export function folderEntrant(folderName: string, files: Files): ProgramEntrant {
  return programEntrant(folderName + ARCHIVE_ENDING, packArchive(files));
}

/** `spec` is as in `greedy` or `engine:depth=8`, and is the entrant's name too. */
export function builtInEntrant(spec: string, weightsFile?: Uint8Array): Entrant {
  if (parseBuiltIn(spec).weights === undefined) return { kind: "built-in", name: spec, hash: sha256(spec), spec };
  if (!weightsFile) throw new InputError(`${quote(spec)} lacks its weights; read it with readEntrant`);
  const weights = { hash: sha256(weightsFile), contents: weightsFile };
  return { kind: "built-in", name: spec, hash: sha256(spec + weights.hash), spec, weights };
}

export function storedFileOf(entrant: Entrant): StoredFile | undefined {
  return entrant.kind === "built-in" ? entrant.weights : { hash: entrant.hash, contents: entrant.program };
}

async function readBuiltIn(spec: string): Promise<Entrant> {
  const { weights } = parseBuiltIn(spec);
  if (weights === undefined) return builtInEntrant(spec);
  return builtInEntrant(spec, Buffer.from(await readText(weights, ENTRANT_LIMITS.bytes)));
}

/** Reads a player as the command line names one: a built-in, or the path of an entrant's file, folder or zip. */
export async function readEntrant(player: string): Promise<Entrant> {
  if (isBuiltIn(player)) return readBuiltIn(player);
  const info = await stat(player).catch(() => undefined);
  const fileName = basename(resolve(player));
  if (info?.isFile()) return handedInEntrant(fileName, await readProgram(player, info.size));
  if (info?.isDirectory() && isEntrantFolderName(fileName)) {
    const files = await readProgramFolder(player).catch((error: unknown) => {
      throw explainFileError(error, `read ${player}`);
    });
    return folderEntrant(fileName, files);
  }
  const meant = await fileOfEntrantNamed(player);
  const hint = meant ? `; did you mean ${meant}?` : "";
  throw new InputError(`${player} is neither an entrant's file nor a built-in (${BUILT_IN_NAMES.join(", ")})${hint}`);
}

export function isEntrantFolderName(name: string, gameId?: string): boolean {
  return parseEntrantFileName(name + ARCHIVE_ENDING, gameId) !== undefined;
}

export async function readProgram(path: string, size: number): Promise<Uint8Array> {
  if (size > ENTRANT_LIMITS.bytes) {
    throw new InputError(`${path} is over the limit of 64 MiB for a program`, { code: "too-large" });
  }
  return readFile(path).catch((error: unknown) => {
    throw explainFileError(error, `read ${path}`);
  });
}

/** After `abax new pat`, students type `pat` or `pat-mancala` for the file. */
async function fileOfEntrantNamed(name: string): Promise<string | undefined> {
  for (const id of knownGameIds()) {
    const stem = name.endsWith(`-${id}`) ? name : `${name}-${id}`;
    for (const ending of ENDINGS) {
      if (await stat(stem + ending).catch(() => undefined)) return stem + ending;
    }
  }
  return undefined;
}

export function sha256(data: string | Uint8Array): string {
  return createHash("sha256").update(data).digest("hex");
}

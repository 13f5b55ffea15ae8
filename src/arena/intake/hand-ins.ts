/** Finds the entrants in a folder as students and their tools leave it, and accounts for everything else in it. */
import { existsSync } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { InputError, quote } from "../../common/errors.js";
import { formatCount } from "../../common/format.js";
import { findGame } from "../../games/internal.js";
import { type Entrant, readEntrant } from "../entrants/entrant.js";
import { parseEntrantFileName } from "../entrants/file-names.js";
import { OptionsError } from "../options-error.js";
import { LOCK_FILE } from "../store/lock.js";

export interface SkippedFile {
  /** From the hand-in folder. */
  path: string;
  reason: string;
}

export interface HandIns {
  entrants: Entrant[];
  skipped: SkippedFile[];
  /** The folder's own teams.csv. */
  teamsFile: string | undefined;
}

const MAX_ENTRANTS = 4096;
const MAX_ENTRIES = 100_000;

/** Names that differ only in letter case, or in how an accent is stored, are one name. */
export function nameKey(name: string): string {
  return name.normalize().toLowerCase();
}

/** `added` join the entrants found. Tournament folders inside `folder` are skipped. `game` is a game's id. */
export async function readHandIns(
  folder: string | undefined,
  added: readonly Entrant[] = [],
  game?: string,
): Promise<HandIns> {
  const found: HandIns = { entrants: [], skipped: [], teamsFile: undefined };
  // Each entrant's path, or null for an added one.
  const paths = new Map<string, string | null>();
  const enter = (entrant: Entrant, path: string | null): void => {
    const key = nameKey(entrant.name);
    const earlierPath = paths.get(key);
    if (earlierPath !== undefined) throw duplicateNameError(entrant.name, [earlierPath, path]);
    if (paths.size === MAX_ENTRANTS) throw new InputError(`over the limit of ${formatCount(MAX_ENTRANTS)} entrants`);
    paths.set(key, path);
    found.entrants.push(entrant);
  };

  if (folder !== undefined) {
    for await (const { path, realPath, skipReason } of listFolder(folder, findGame(game).id)) {
      if (nameKey(path) === "teams.csv" && !found.teamsFile) found.teamsFile = join(folder, path);
      else if (skipReason) found.skipped.push({ path, reason: skipReason });
      else enter(await readEntrant(realPath), join(folder, path));
    }
  }
  for (const entrant of added) enter(entrant, null);
  return found;
}

function duplicateNameError(name: string, paths: (string | null)[]): InputError {
  return new OptionsError("duplicate-name", (nameOf) => {
    const sources = paths.map((path) => path ?? `${nameOf("add")} ${name}`);
    return `two entrants are named ${quote(name)}: ${sources.join(" and ")}; keep one`;
  });
}

interface Entry {
  /** From the hand-in folder. */
  path: string;
  realPath: string;
  /** Undefined for an entrant's file. */
  skipReason: string | undefined;
}

/** Every file, and every folder that is not searched, breadth first and in order of name. */
async function* listFolder(folder: string, game: string): AsyncGenerator<Entry> {
  const root = await realpath(folder);
  // The loop appends each subfolder that is to be searched.
  const folders = [""];
  let entriesSeen = 0;
  for (const parent of folders) {
    const entries = await readdir(join(root, parent), { withFileTypes: true });
    entriesSeen += entries.length;
    if (entriesSeen > MAX_ENTRIES) {
      throw new InputError(`${folder} is over the limit of ${formatCount(MAX_ENTRIES)} files and folders`);
    }
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(parent, entry.name);
      const realPath = join(root, path);
      const skipReason = entry.isDirectory()
        ? whyNotSearched(entry.name, realPath)
        : await whyNotEntered(entry.name, realPath, game);
      if (entry.isDirectory() && !skipReason) folders.push(path);
      else yield { path, realPath, skipReason };
    }
  }
}

function whyNotSearched(name: string, path: string): string | undefined {
  if (name === "__MACOSX") return "a folder of file attributes that macOS puts in a zip";
  if (name.startsWith(".")) return "a hidden folder";
  if (name === "node_modules") return "a folder of libraries";
  return existsSync(join(path, LOCK_FILE)) ? "a tournament's folder" : undefined;
}

async function whyNotEntered(name: string, path: string, game: string): Promise<string | undefined> {
  const target = await stat(path).catch(() => undefined);
  if (!target) return "it cannot be opened, or is a link to nothing";
  if (target.isDirectory()) return "a link to a folder, which is not followed";
  if (!target.isFile()) return "not an ordinary file";
  if (parseEntrantFileName(name)) return undefined;
  if (name.startsWith(".")) return "a hidden file";
  if (/\.(zip|tar|t?gz|7z|rar)$/i.test(name)) return "an archive: unpack it if it holds an entrant";
  const mentionsGame = name.toLowerCase().includes(game);
  if (/^teams?\b/i.test(name) && !mentionsGame) return "not teams.csv at the top of the folder; see --teams";
  const [, stem = "", ending = ""] = /^(.+)\.(\w+)$/.exec(name.toLowerCase()) ?? [];
  const suffix = `-${game}`;
  if (stem.endsWith(suffix) && stem !== suffix) {
    if (["scm", "sls", "sps", "rkt"].includes(ending)) return "nearly an entrant: a Scheme file's name ends in .ss";
    return "nearly an entrant: the name ends in .ss, .ts, .js, .mjs or .py, or has no ending for an executable or script";
  }
  if (mentionsGame || /\.(ss|scm)$/i.test(name))
    return `nearly an entrant: the name must be exactly like NAME${suffix}.ss`;
  return `not named NAME${suffix}`;
}

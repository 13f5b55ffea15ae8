/** Finds the entrants in a folder as students and their tools leave it, and accounts for everything else in it. */
import { existsSync } from "node:fs";
import { readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { InputError, quote } from "../../common/errors.js";
import { formatCount } from "../../common/format.js";
import { type Entrant, parseEntrantFileName, readEntrant } from "../entrants/entrant.js";
import { LOCK_FILE } from "../store/lock.js";

export interface Skipped {
  /** From the hand-in folder. */
  path: string;
  reason: string;
}

export interface HandIns {
  entrants: Entrant[];
  skipped: Skipped[];
  /** The folder's own teams.csv. */
  teamsFile: string | undefined;
}

const MAX_ENTRANTS = 4096;
const MAX_ENTRIES = 100_000;

/** Names that differ only in letter case, or in how an accent is stored, are one name. */
export function nameKey(name: string): string {
  return name.normalize().toLowerCase();
}

/** `added` join the entrants found. Tournament folders inside `folder` are passed over. */
export async function readHandIns(folder: string, added: readonly Entrant[] = []): Promise<HandIns> {
  const root = await realpath(folder);
  const found: HandIns = { entrants: [], skipped: [], teamsFile: undefined };
  const sources = new Map<string, string>();
  const enter = (entrant: Entrant, source: string): void => {
    const rival = sources.get(nameKey(entrant.name));
    if (rival) throw new InputError(`two entrants are named ${quote(entrant.name)}: ${rival} and ${source}; keep one`);
    if (sources.size === MAX_ENTRANTS) throw new InputError(`over the limit of ${formatCount(MAX_ENTRANTS)} entrants`);
    sources.set(nameKey(entrant.name), source);
    found.entrants.push(entrant);
  };

  // Grows as it is walked.
  const folders = [""];
  let entriesSeen = 0;
  for (const parent of folders) {
    const entries = await readdir(join(root, parent), { withFileTypes: true });
    if ((entriesSeen += entries.length) > MAX_ENTRIES) {
      throw new InputError(`${folder} is over the limit of ${formatCount(MAX_ENTRIES)} files and folders`);
    }
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = join(parent, entry.name);
      const whole = join(root, path);
      const reason = entry.isDirectory() ? whyNotSearched(entry.name, whole) : await whyNotEntered(entry.name, whole);
      if (nameKey(path) === "teams.csv" && !found.teamsFile) found.teamsFile = join(folder, path);
      else if (reason) found.skipped.push({ path, reason });
      else if (entry.isDirectory()) folders.push(path);
      else enter(await readEntrant(whole), join(folder, path));
    }
  }
  for (const entrant of added) enter(entrant, `--add ${entrant.name}`);
  return found;
}

function whyNotSearched(name: string, path: string): string | undefined {
  if (name === "__MACOSX") return "a folder of file attributes that macOS puts in a zip";
  if (name.startsWith(".")) return "a hidden folder";
  if (name === "node_modules") return "a folder of libraries";
  return existsSync(join(path, LOCK_FILE)) ? "a tournament's folder" : undefined;
}

async function whyNotEntered(name: string, path: string): Promise<string | undefined> {
  const target = await stat(path).catch(() => undefined);
  if (!target) return "it cannot be opened, or is a link to nothing";
  if (target.isDirectory()) return "a link to a folder, which is not followed";
  if (!target.isFile()) return "not an ordinary file";
  if (parseEntrantFileName(name)) return undefined;
  if (name.startsWith(".")) return "a hidden file";
  if (/\.(zip|tar|t?gz|7z|rar)$/i.test(name)) return "an archive: unpack it if it holds an entrant";
  if (/^teams?\b/i.test(name) && !/mancala/i.test(name)) return "not teams.csv at the top of the folder; see --teams";
  if (/^.+-mancala\.(scm|sls|sps|rkt)$/i.test(name)) return "nearly an entrant: a Scheme file's name ends in .ss";
  if (/^.+-mancala\.\w+$/i.test(name)) {
    return "nearly an entrant: the name ends in .ss, .ts, .js or .mjs, or has no ending for an executable or script";
  }
  if (/mancala|\.(ss|scm)$/i.test(name)) return "nearly an entrant: the name must be exactly like NAME-mancala.ss";
  return "not named NAME-mancala";
}

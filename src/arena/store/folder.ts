/** A tournament's folder, held for one run. docs/instructors.md gives its layout. */
import { existsSync } from "node:fs";
import { readdir, realpath, rm, stat } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { InputError } from "../../common/errors.js";
import { makeFolder } from "../../common/node/make-folder.js";
import { LOCK_FILE, lockFolder } from "./lock.js";
import { formatSettings, parseSettings, type Settings } from "../tournament/settings.js";
import { ifPresent, readJson, store, UNFINISHED } from "./files.js";

const SETTINGS_FILE = "tournament.json";
/** What a run leaves if it is killed at once, and what the Finder leaves in any folder. */
const AS_GOOD_AS_EMPTY = [LOCK_FILE, SETTINGS_FILE + UNFINISHED, ".DS_Store"];

/** Undefined where the folder holds no tournament. */
export async function findSettings(folder: string): Promise<Settings | undefined> {
  const path = join(folder, SETTINGS_FILE);
  const data = await readJson(path);
  return data === undefined ? undefined : parseSettings(data, path);
}

/** Undefined where the folder is missing or empty. Throws if it holds anything but a tournament. Writes nothing. */
export async function readSettings(folder: string): Promise<Settings | undefined> {
  const entries = (await ifPresent(readdir(folder))) ?? [];
  if (entries.includes(SETTINGS_FILE)) return findSettings(folder);
  if (entries.every((entry) => AS_GOOD_AS_EMPTY.includes(entry))) return undefined;
  throw new InputError(`${folder} is not empty and holds no tournament; give --out a new folder`);
}

/** The same for every run in this folder, and for no other folder or copy of it. The folder must have been opened. */
export async function identify(folder: string): Promise<string> {
  const { ino, mtimeMs } = await stat(join(folder, LOCK_FILE));
  return `${hostname()} ${await realpath(folder)} ${ino} ${mtimeMs}`;
}

export class TournamentFolder {
  private constructor(
    readonly path: string,
    /** The settings that bind this run: undefined until a stage has started. */
    readonly begun: Settings | undefined,
    readonly close: () => void,
  ) {}

  /** Makes the folder if need be, and locks it until `close`. */
  static async open(path: string): Promise<TournamentFolder> {
    // Before the lock too, so that someone else's folder gains no file.
    await readSettings(path);
    makeFolder(path);
    const unlock = lockFolder(path);
    try {
      const started = ["stages", "games"].some((part) => existsSync(join(path, part)));
      const folder = new TournamentFolder(path, started ? await readSettings(path) : undefined, unlock);
      await folder.#clearUnfinished();
      return folder;
    } catch (error) {
      unlock();
      throw error;
    }
  }

  get resultsFile(): string {
    return join(this.path, "results.csv");
  }

  get pageFile(): string {
    return join(this.path, "results.html");
  }

  async saveSettings(settings: Settings): Promise<void> {
    await store(join(this.path, SETTINGS_FILE), formatSettings(settings));
  }

  async #clearUnfinished(): Promise<void> {
    await rm(join(this.path, "live"), { recursive: true, force: true });
    for (const part of ["games", "programs", "stages"]) {
      const names = (await ifPresent(readdir(join(this.path, part)))) ?? [];
      for (const name of names) if (name.endsWith(UNFINISHED)) await rm(join(this.path, part, name));
    }
  }
}

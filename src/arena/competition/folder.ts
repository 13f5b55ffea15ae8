/** A competition's folder, locked for one run. docs/formats.md gives its layout. */
import { existsSync } from "node:fs";
import { readdir, realpath, rm, stat } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { InputError } from "../../common/errors.js";
import { makeFolder } from "../../common/node/make-folder.js";
import { FORMATS } from "../formats.js";
import { ifPresent, PARTIAL_SUFFIX, storeFile } from "../store/files.js";
import { type AskedGame, isModuleFileName, refuseChangedGame, saveGameModule } from "../store/game-module.js";
import { LOCK_FILE, lockFolder } from "../store/lock.js";
import { moveToRepairedModule } from "../store/repaired-module.js";
import type { CommonSettings, Format } from "./format.js";
import { readSettings, saveSettings, settingsFileName } from "./settings.js";

const UNCONFINED_FILE = "unconfined.txt";

/** Undefined where the folder holds no competition. */
export function formatIn(folder: string): Format | undefined {
  return FORMATS.find((format) => existsSync(join(folder, settingsFileName(format))));
}

/** Whether the folder is missing, or has only what the Finder or a run that was killed at once leaves. */
export async function isUnused(folder: string): Promise<boolean> {
  const leftovers = [LOCK_FILE, UNCONFINED_FILE, ".DS_Store"];
  leftovers.push(...FORMATS.map((format) => settingsFileName(format) + PARTIAL_SUFFIX));
  const entries = (await ifPresent(readdir(folder))) ?? [];
  return entries.every((entry) => leftovers.includes(entry) || isModuleFileName(entry));
}

/**
 * The settings that a run must keep to. They are undefined until a stage has started. Throws if the folder holds
 * something else, or games of another game than the one asked for. Writes nothing.
 */
export async function readFixedSettings<Settings extends CommonSettings>(
  folder: string,
  format: Format<Settings>,
  asked: AskedGame,
): Promise<Settings | undefined> {
  if (await isUnused(folder)) return undefined;
  const stored = await readSettings(folder, format);
  if (!stored) {
    const other = formatIn(folder)?.kind;
    const problem = other ? `holds a ${other}, not a ${format.kind}` : `is not empty and holds no ${format.kind}`;
    throw new InputError(`${folder} ${problem}`, { code: "folder-not-empty" });
  }
  if (!["stages", "games"].some((part) => existsSync(join(folder, part)))) return undefined;
  refuseChangedGame(folder, stored.game, asked);
  return stored;
}

/** Whether any run in the folder has played with the sandbox turned off. */
export function wasUnconfined(folder: string): boolean {
  return existsSync(join(folder, UNCONFINED_FILE));
}

export class LockedFolder<Settings extends CommonSettings> {
  /** As `readFixedSettings` gave them once the lock was held. */
  fixedSettings: Settings | undefined;

  private constructor(
    readonly path: string,
    private readonly format: Format<Settings>,
    readonly close: () => void,
  ) {}

  /** Makes the folder if need be, and locks it until `close`. */
  static async open<Settings extends CommonSettings>(
    path: string,
    format: Format<Settings>,
    asked: AskedGame,
  ): Promise<LockedFolder<Settings>> {
    // Check before locking too, so that no lock file is left in someone else's folder.
    await readFixedSettings(path, format, asked);
    makeFolder(path);
    const folder = new LockedFolder(path, format, lockFolder(path));
    try {
      folder.fixedSettings = await readFixedSettings(path, format, asked);
      await folder.#removePartialFiles();
      await folder.#storeModule(asked);
      return folder;
    } catch (error) {
      folder.close();
      throw error;
    }
  }

  /** The paths of results.csv and results.html. */
  get resultFiles(): [string, string] {
    return [join(this.path, "results.csv"), join(this.path, "results.html")];
  }

  /** The same for every run in this folder, and for no other folder or copy of it. */
  async identity(): Promise<string> {
    const { ino, mtimeMs } = await stat(join(this.path, LOCK_FILE));
    return `${hostname()} ${await realpath(this.path)} ${ino} ${mtimeMs}`;
  }

  saveSettings(settings: Settings): Promise<void> {
    return saveSettings(this.path, this.format, settings);
  }

  async markUnconfined(): Promise<void> {
    const note = "Programs have played here with --sandbox off, so they could read and change this folder.\n";
    await storeFile(join(this.path, UNCONFINED_FILE), note);
  }

  /** In a folder whose games have begun, it restores a damaged copy of the module, or brings in a repaired one. */
  async #storeModule(asked: AskedGame): Promise<void> {
    const stored = this.fixedSettings;
    if (!stored) return;
    if (stored.game === asked.game) return saveGameModule(this.path, stored.game);
    await moveToRepairedModule(this.path, stored, asked);
    this.fixedSettings = { ...stored, game: asked.game };
    await this.saveSettings(this.fixedSettings);
  }

  async #removePartialFiles(): Promise<void> {
    await rm(join(this.path, "live"), { recursive: true, force: true });
    for (const part of ["games", "programs", "stages"]) {
      const names = (await ifPresent(readdir(join(this.path, part)))) ?? [];
      for (const name of names) if (name.endsWith(PARTIAL_SUFFIX)) await rm(join(this.path, part, name));
    }
  }
}

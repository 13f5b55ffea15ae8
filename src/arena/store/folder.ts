/** A competition's folder, locked for one run. docs/results-folders.md gives its layout. */
import { existsSync } from "node:fs";
import { readdir, realpath, rm, stat } from "node:fs/promises";
import { hostname } from "node:os";
import { join } from "node:path";
import { InputError } from "../../common/errors.js";
import { makeFolder } from "../../common/node/make-folder.js";
import type { GameChoice } from "../../games/internal.js";
import { ifPresent, PARTIAL_SUFFIX, readJson, storeFile } from "./files.js";
import { type AskedGame, isModuleFileName, loadStoredGame, refuseChangedGame, saveGameModule } from "./game-module.js";
import { LOCK_FILE, lockFolder } from "./lock.js";
import { moveToRepairedModule } from "./repaired-module.js";

const KINDS = ["tournament", "league"] as const;
const UNCONFINED_FILE = "unconfined.txt";

/** How one kind of competition stores its settings. */
export interface SettingsFormat<Settings> {
  /** The settings are in KIND.json. */
  kind: (typeof KINDS)[number];
  format(settings: Settings): string;
  /** Throws an InputError that names `path`. */
  parse(data: unknown, path: string): Settings;
}

function settingsFileName({ kind }: { kind: string }): string {
  return `${kind}.json`;
}

/** Undefined where the folder holds no competition of this kind. It loads the folder's game module, if any. */
export async function findSettings<Settings>(
  folder: string,
  format: SettingsFormat<Settings>,
): Promise<Settings | undefined> {
  const path = join(folder, settingsFileName(format));
  const data = await readJson(path);
  if (data === undefined) return undefined;
  await loadStoredGame(data, [folder]);
  return format.parse(data, path);
}

/** Like `findSettings`, but throws if the folder holds something else. Writes nothing. */
export async function checkFolder<Settings>(
  folder: string,
  format: SettingsFormat<Settings>,
): Promise<Settings | undefined> {
  const entries = (await ifPresent(readdir(folder))) ?? [];
  const fileName = settingsFileName(format);
  if (entries.includes(fileName)) return findSettings(folder, format);
  const other = KINDS.find((kind) => entries.includes(settingsFileName({ kind })));
  if (other) throw new InputError(`${folder} holds a ${other}, not a ${format.kind}`, { code: "folder-not-empty" });
  // A run that is killed at once leaves the first two, and the Finder leaves the third in any folder.
  const ignored = [LOCK_FILE, fileName + PARTIAL_SUFFIX, ".DS_Store"];
  if (entries.every((entry) => ignored.includes(entry) || isModuleFileName(entry))) return undefined;
  throw new InputError(`${folder} is not empty and holds no ${format.kind}`, { code: "folder-not-empty" });
}

/** Like `checkFolder`, but it also throws if the folder's games are not of the game that is asked for. */
export async function checkFolderFor<Settings extends GameChoice>(
  asked: AskedGame,
  folder: string,
  format: SettingsFormat<Settings>,
): Promise<Settings | undefined> {
  const stored = await checkFolder(folder, format);
  if (stored && hasStarted(folder)) refuseChangedGame(folder, stored.game, asked);
  return stored;
}

/** From then on, the folder's settings are fixed. */
export function hasStarted(folder: string): boolean {
  return ["stages", "games"].some((part) => existsSync(join(folder, part)));
}

export async function markUnconfined(folder: string): Promise<void> {
  const text = "Programs have played here with --sandbox off, so they could read and change this folder.\n";
  await storeFile(join(folder, UNCONFINED_FILE), text);
}

/** Whether any run in the folder has played with the sandbox turned off. */
export function wasUnconfined(folder: string): boolean {
  return existsSync(join(folder, UNCONFINED_FILE));
}

export class LockedFolder<Settings extends GameChoice> {
  private constructor(
    readonly path: string,
    private readonly format: SettingsFormat<Settings>,
    /** The settings that this run must keep to. Undefined until a stage has started. */
    public fixedSettings: Settings | undefined,
    readonly close: () => void,
  ) {}

  /** Makes the folder if need be, and locks it until `close`. */
  static async open<Settings extends GameChoice>(
    path: string,
    format: SettingsFormat<Settings>,
    asked: AskedGame,
  ): Promise<LockedFolder<Settings>> {
    // Check before locking too, so that no lock file is left in someone else's folder.
    await checkFolder(path, format);
    makeFolder(path);
    const unlock = lockFolder(path);
    try {
      const started = hasStarted(path);
      const folder = new LockedFolder(
        path,
        format,
        started ? await checkFolderFor(asked, path, format) : undefined,
        unlock,
      );
      await folder.#removePartialFiles();
      await folder.#storeModule(asked);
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

  /** The same for every run in this folder, and for no other folder or copy of it. */
  async identity(): Promise<string> {
    const { ino, mtimeMs } = await stat(join(this.path, LOCK_FILE));
    return `${hostname()} ${await realpath(this.path)} ${ino} ${mtimeMs}`;
  }

  /** The module is written first, so that the settings never name one that is missing. */
  async saveSettings(settings: Settings): Promise<void> {
    await saveGameModule(this.path, settings.game);
    await storeFile(join(this.path, settingsFileName(this.format)), this.format.format(settings));
  }

  /** In a folder whose games have begun, it restores a damaged copy of the module, or brings in a repaired one. */
  async #storeModule(asked: GameChoice): Promise<void> {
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

import { existsSync } from "node:fs";
import { homedir } from "node:os";
import { isAbsolute, join } from "node:path";
import type { TableCache } from "../../solver/types.js";
import { readTable, TABLE_VERSION, writeTable } from "./table-file.js";

export function userCacheFolder(): string {
  const { XDG_CACHE_HOME, LOCALAPPDATA } = process.env;
  if (XDG_CACHE_HOME && isAbsolute(XDG_CACHE_HOME)) return join(XDG_CACHE_HOME, "abax");
  if (process.platform === "win32" && LOCALAPPDATA) return join(LOCALAPPDATA, "abax", "Cache");
  return join(homedir(), process.platform === "darwin" ? "Library/Caches" : ".cache", "abax");
}

/** The cache only saves time, so trouble with a file is a warning, and the job goes on. */
export function folderCache(folder: string, warn: (message: string) => void): TableCache {
  const pathOf = (name: string): string => join(folder, `${name}.v${TABLE_VERSION}.endgame`);
  const attempt = (action: string, work: () => boolean): boolean => {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Error && "syscall" in error)) throw error;
      warn(`cannot ${action} an endgame table: ${error.message}`);
      return false;
    }
  };
  return {
    load: (name, table) =>
      existsSync(pathOf(name)) &&
      attempt("read", () => {
        const sound = readTable(pathOf(name), name, table);
        if (!sound) warn(`${pathOf(name)} is damaged or holds another table; building it again`);
        return sound;
      }),
    save: (name, table) => void attempt("keep", () => (writeTable(pathOf(name), name, table), true)),
  };
}

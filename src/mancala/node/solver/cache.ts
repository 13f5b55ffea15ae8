import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../../common/errors.js";
import type { TableCache } from "../../solver/types.js";
import { readTable, TABLE_VERSION, writeTable } from "./table-file.js";

/** A folder that does not exist yet is made when the first table is saved. */
export function checkCacheFolder(path: string): void {
  if (path === "") throw new InputError("the cache needs the name of a folder");
  try {
    if (statSync(path).isDirectory()) return;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ENOENT") return;
    throw error;
  }
  throw new InputError(`cannot keep tables in ${path}: it is not a folder`);
}

/** The cache only saves time, so a file that cannot be read or written is a warning, and the job goes on. */
export function folderCache(folder: string, warn: (message: string) => void): TableCache {
  const pathOf = (name: string): string => join(folder, `${name}.v${TABLE_VERSION}.endgame`);
  const warnOfFileError = (action: string, error: unknown): void => {
    if (!(error instanceof Error && "syscall" in error)) throw error;
    warn(`cannot ${action} an endgame table: ${error.message}`);
  };
  return {
    load(name, table) {
      if (!existsSync(pathOf(name))) return false;
      try {
        if (readTable(pathOf(name), name, table)) return true;
        warn(`${pathOf(name)} is damaged or holds another table; building it again`);
      } catch (error) {
        warnOfFileError("read", error);
      }
      return false;
    },
    save(name, table) {
      try {
        writeTable(pathOf(name), name, table);
      } catch (error) {
        warnOfFileError("keep", error);
      }
    },
  };
}

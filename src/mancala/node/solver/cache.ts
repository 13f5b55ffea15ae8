import { existsSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../../common/errors.js";
import type { SolverOptions } from "../../solver/types.js";
import { readCacheFile, writeCacheFile } from "./cache-file.js";

const TABLE = {
  title: "endgame table",
  version: 1,
  ending: "endgame",
  noun: "an endgame table",
  ifDamaged: "another table; building it again",
};
const PROGRESS = {
  title: "solver progress",
  version: 1,
  ending: "progress",
  noun: "the job's progress",
  ifDamaged: "another job; starting afresh",
};
type Kind = typeof TABLE;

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
export function folderCache(
  folder: string,
  warn: (message: string) => void,
): Pick<SolverOptions, "cache" | "progressStore"> {
  const pathOf = ({ ending, version }: Kind, name: string): string => join(folder, `${name}.v${version}.${ending}`);
  const firstLineOf = ({ title, version }: Kind, name: string): string => `abax ${title} ${version} ${name}`;
  const orWarn = <T>(action: string, { noun }: Kind, work: () => T): T | undefined => {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof Error && "syscall" in error)) throw error;
      warn(`cannot ${action} ${noun}: ${error.message}`);
      return undefined;
    }
  };
  const load = (kind: Kind, name: string, into?: Uint8Array): Uint8Array | undefined =>
    orWarn("read", kind, () => {
      const path = pathOf(kind, name);
      if (!existsSync(path)) return undefined;
      const content = readCacheFile(path, firstLineOf(kind, name), into);
      if (!content) warn(`${path} is damaged or holds ${kind.ifDamaged}`);
      return content;
    });
  const save = (kind: Kind, name: string, content: Uint8Array): void =>
    orWarn("keep", kind, () => writeCacheFile(pathOf(kind, name), firstLineOf(kind, name), content));
  return {
    cache: {
      load: (name, table) => load(TABLE, name, table) !== undefined,
      save: (name, table) => save(TABLE, name, table),
    },
    progressStore: {
      load: (name) => load(PROGRESS, name),
      save: (name, bytes) => save(PROGRESS, name, bytes),
      remove: (name) => {
        const path = pathOf(PROGRESS, name);
        if (existsSync(path)) orWarn("remove", PROGRESS, () => rmSync(path));
      },
    },
  };
}

/** Atomic writes, with a way to reserve disk space for a file before its contents are known. */
import { readFile, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { makeFolder } from "../../common/node/make-folder.js";
import { writeAtomically } from "../../common/node/write-atomically.js";

/** A file has this ending until it is whole. */
export const PARTIAL_SUFFIX = ".part";

/** Reserves space for a later `storeFile`, so that a full disk is noticed now. */
export async function reserveSpace(path: string, bytes: number): Promise<void> {
  makeFolder(dirname(path));
  await writeFile(path + PARTIAL_SUFFIX, Buffer.alloc(bytes, " "));
}

/** Frees the reserved space, unless `storeFile` has used it. */
export async function releaseSpace(path: string): Promise<void> {
  await rm(path + PARTIAL_SUFFIX, { force: true });
}

export function storeFile(path: string, contents: string | Uint8Array): Promise<void> {
  return writeAtomically(path, contents, PARTIAL_SUFFIX);
}

/** Turns the rejection for a missing file or folder into undefined. */
export function ifPresent<T>(reading: Promise<T>): Promise<T | undefined> {
  return reading.catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
    return undefined;
  });
}

/** Undefined for a missing file, and null for one that is not JSON. */
export async function readJson(path: string): Promise<unknown> {
  const text = await ifPresent(readFile(path, "utf8"));
  try {
    return text === undefined ? undefined : JSON.parse(text);
  } catch {
    return null;
  }
}

/** Files that are whole or absent, and whose room on the disk can be claimed before their contents are known. */
import { readFile, rm, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { makeFolder } from "../../common/node/make-folder.js";
import { writeAtomically } from "../../common/node/write-atomically.js";

/** A file has this ending until it is whole. */
export const UNFINISHED = ".part";

/** Claims room for a later `store`, so that a full disk shows now. */
export async function reserve(path: string, bytes: number): Promise<void> {
  makeFolder(dirname(path));
  await writeFile(path + UNFINISHED, Buffer.alloc(bytes, " "));
}

/** Gives back what `reserve` claimed, if `store` has not used it. */
export async function release(path: string): Promise<void> {
  await rm(path + UNFINISHED, { force: true });
}

export function store(path: string, contents: string | Uint8Array): Promise<void> {
  return writeAtomically(path, contents, UNFINISHED);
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

import { randomBytes } from "node:crypto";
import { constants } from "node:fs";
import { open, realpath, rename, rm, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { makeFolder } from "./make-folder.js";

/**
 * Leaves `path` either whole or as it was, and makes its folder if need be. A link is followed, and permissions are kept.
 * It writes a temporary file, named `path` plus `temporarySuffix`, and renames it. If that file exists already, its disk space
 * is reused, so a caller can reserve space in advance.
 *
 * The write-file-atomic package is not used, because it treats a partial write on a full disk as a success.
 */
export async function writeAtomically(
  path: string,
  contents: string | Uint8Array,
  temporarySuffix = `.${randomBytes(6).toString("hex")}.part`,
): Promise<void> {
  makeFolder(dirname(path));
  const target = await realpath(path).catch(() => path);
  const replaced = await stat(target).catch(() => undefined);
  const temporary = target + temporarySuffix;
  // Truncating the file now would release the disk space that was reserved for it.
  const file = await open(temporary, constants.O_WRONLY | constants.O_CREAT);
  try {
    try {
      // Some file systems, such as FAT, have no permissions to keep.
      if (replaced) await file.chmod(replaced.mode).catch(() => {});
      await file.writeFile(contents);
      await file.truncate(Buffer.byteLength(contents));
      await file.sync();
    } finally {
      await file.close();
    }
    await rename(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}

import { randomBytes } from "node:crypto";
import { constants } from "node:fs";
import { open, realpath, rename, rm, stat } from "node:fs/promises";
import { dirname } from "node:path";
import { makeFolder } from "./make-folder.js";

/**
 * Leaves `path` either whole or as it was, and makes its folder if need be. A link is followed, and permissions are kept.
 * The draft's name is the file's with `draftEnding`. A draft that is there already lends its room on the disk.
 *
 * The write-file-atomic package will not do: it takes a short write on a full disk for a whole one.
 */
export async function writeAtomically(
  path: string,
  contents: string | Uint8Array,
  draftEnding = `.${randomBytes(6).toString("hex")}.part`,
): Promise<void> {
  makeFolder(dirname(path));
  const target = await realpath(path).catch(() => path);
  const replaced = await stat(target).catch(() => undefined);
  const draft = target + draftEnding;
  // Not emptied first, which would give up its room.
  const file = await open(draft, constants.O_WRONLY | constants.O_CREAT);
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
    await rename(draft, target);
  } catch (error) {
    await rm(draft, { force: true });
    throw error;
  }
}

/**
 * An endgame table on disk: a line of text, the SHA-256 of that line and the entries, and then the entries.
 * The line holds the format's version and the table's name, so a renamed file is not taken for another table.
 */
import { createHash, randomUUID } from "node:crypto";
import { closeSync, fstatSync, openSync, readdirSync, readSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { makeFolder } from "../../../common/node/make-folder.js";

export const TABLE_VERSION = 1;
const DIGEST_BYTES = 32;
const DRAFT_ENDING = ".tmp";

function headingOf(name: string): Buffer {
  return Buffer.from(`abax endgame table ${TABLE_VERSION} ${name}\n`);
}

function digestOf(heading: Buffer, table: Uint8Array): Buffer {
  return createHash("sha256").update(heading).update(table).digest();
}

/** Fills `table`, and returns whether the file is that table, whole and unchanged. */
export function readTable(path: string, name: string, table: Uint8Array): boolean {
  const heading = headingOf(name);
  const header = Buffer.alloc(heading.length + DIGEST_BYTES);
  const file = openSync(path, "r");
  try {
    if (fstatSync(file).size !== header.length + table.length) return false;
    for (const part of [header, table]) {
      for (let done = 0, read = 1; done < part.length && read > 0; done += read) {
        read = readSync(file, part, done, part.length - done, null);
      }
    }
    return header.equals(Buffer.concat([heading, digestOf(heading, table)]));
  } finally {
    closeSync(file);
  }
}

/**
 * The file appears whole or not at all. `writeAtomically` is asynchronous and cannot be used here: the solver never
 * yields to the event loop, and builds the next table in the same memory. The file, of up to a gigabyte, is not
 * flushed to disk, since the digest detects any damage from a crash.
 */
export function writeTable(path: string, name: string, table: Uint8Array): void {
  const heading = headingOf(name);
  const header = Buffer.concat([heading, digestOf(heading, table)]);
  makeFolder(dirname(path));
  removeDrafts(path);
  const draft = `${path}.${randomUUID()}${DRAFT_ENDING}`;
  const file = openSync(draft, "wx");
  try {
    try {
      for (const part of [header, table]) writeFileSync(file, part);
    } finally {
      closeSync(file);
    }
    renameSync(draft, path);
  } catch (error) {
    // If the draft is gone, a later job has taken over the writing of this table.
    if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
  } finally {
    rmSync(draft, { force: true });
  }
}

/** A job that is killed while it writes leaves its draft behind. */
function removeDrafts(path: string): void {
  const folder = dirname(path);
  for (const file of readdirSync(folder)) {
    if (file.startsWith(`${basename(path)}.`) && file.endsWith(DRAFT_ENDING))
      rmSync(join(folder, file), { force: true });
  }
}

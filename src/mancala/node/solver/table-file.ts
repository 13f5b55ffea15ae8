/**
 * An endgame table on disk: a line of text, the SHA-256 of that line and the entries, and then the entries.
 * The line holds the format's version and the table's name, so a renamed file is not taken for another table.
 */
import { createHash, randomUUID } from "node:crypto";
import { closeSync, fstatSync, openSync, readSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { makeFolder } from "../../../common/node/make-folder.js";

export const TABLE_VERSION = 1;
const DIGEST_BYTES = 32;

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

/** The file appears whole or not at all. It is not flushed: the digest would show what a crash did to it. */
export function writeTable(path: string, name: string, table: Uint8Array): void {
  const heading = headingOf(name);
  const draft = `${path}.${randomUUID()}.tmp`;
  makeFolder(dirname(path));
  try {
    writeFileSync(draft, Buffer.concat([heading, digestOf(heading, table)]));
    writeFileSync(draft, table, { flag: "a" });
    renameSync(draft, path);
  } finally {
    rmSync(draft, { force: true });
  }
}

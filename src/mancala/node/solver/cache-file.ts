/**
 * A file of the solver's cache: a line of text, the SHA-256 of that line and the content, and then the content.
 * The line holds the format's version and the content's name, so a renamed file is not taken for another.
 */
import { createHash, randomUUID } from "node:crypto";
import {
  closeSync,
  existsSync,
  fstatSync,
  fsyncSync,
  openSync,
  readdirSync,
  readSync,
  renameSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join } from "node:path";
import { makeFolder } from "../../../common/node/make-folder.js";

const DIGEST_BYTES = 32;
const DRAFT_ENDING = ".tmp";

function digestOf(heading: Buffer, content: Uint8Array): Buffer {
  return createHash("sha256").update(heading).update(content).digest();
}

/** Returns the content, if the file has this first line and is whole and unchanged. It goes `into` an array, or a new one. */
export function readCacheFile(path: string, firstLine: string, into?: Uint8Array): Uint8Array | undefined {
  const heading = Buffer.from(`${firstLine}\n`);
  const header = Buffer.alloc(heading.length + DIGEST_BYTES);
  const file = openSync(path, "r");
  try {
    const length = fstatSync(file).size - header.length;
    const content = into ?? new Uint8Array(Math.max(0, length));
    if (length !== content.length) return undefined;
    for (const part of [header, content]) {
      for (let done = 0, read = 1; done < part.length && read > 0; done += read) {
        read = readSync(file, part, done, part.length - done, null);
      }
    }
    return header.equals(Buffer.concat([heading, digestOf(heading, content)])) ? content : undefined;
  } finally {
    closeSync(file);
  }
}

/**
 * The file appears whole or not at all. `writeAtomically` is asynchronous and cannot be used here: the solver never
 * yields to the event loop, and builds the next table in the same memory. It is flushed before it takes an older
 * file's place, since that may hold hours of work.
 */
export function writeCacheFile(path: string, firstLine: string, content: Uint8Array): void {
  const heading = Buffer.from(`${firstLine}\n`);
  const header = Buffer.concat([heading, digestOf(heading, content)]);
  makeFolder(dirname(path));
  removeDrafts(path);
  const draft = `${path}.${randomUUID()}${DRAFT_ENDING}`;
  const file = openSync(draft, "wx");
  try {
    try {
      for (const part of [header, content]) writeFileSync(file, part);
      if (existsSync(path)) fsyncSync(file);
    } finally {
      closeSync(file);
    }
    renameSync(draft, path);
  } catch (error) {
    // If the draft is gone, a later job has taken over the writing of this file.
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

/** Reads a tar file that anyone may have made, with or without gzip, within limits. */
import { gunzipSync } from "node:zlib";
import { InputError, quote } from "../../common/errors.js";
import { checkedPath, decodeName, type FileBudget, type Files } from "./zip.js";

const BLOCK = 512;

interface Entry {
  name: string;
  /** The header's type flag. */
  type: string;
  contents: Buffer;
}

/** Like `readZip`. A tar file is unpacked as a whole, so all of it counts towards the limit on bytes. */
export function readTar(
  source: string,
  file: Uint8Array,
  budget: FileBudget,
  isWanted: (path: string) => boolean,
): Files {
  try {
    const isGzipped = file[0] === 0x1f && file[1] === 0x8b;
    const tar = isGzipped ? gunzipSync(file, { maxOutputLength: budget.bytesLeft + 1 }) : Buffer.from(file);
    budget.add(tar.length);
    const files: Files = new Map();
    for (const { name, type, contents } of entriesOf(tar)) {
      const isFolder = type === "5";
      const path = isFolder ? undefined : checkedPath(source, name);
      if (path === undefined || !isWanted(path)) continue;
      if (type !== "0") throw new InputError(`${source} holds ${quote(path)}, which is not an ordinary file or folder`);
      budget.add(0);
      // A later entry of the same name replaces the earlier, as it does when tar unpacks them.
      files.set(path, contents);
    }
    return files;
  } catch (error) {
    if (error instanceof InputError) throw error;
    if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") budget.add(Infinity);
    throw new InputError(`${source} is not a tar file that can be read (${(error as Error).message})`);
  }
}

/** Knows the three ways to store a long name: ustar's prefix, GNU's extra entry, and pax's record. */
function* entriesOf(tar: Buffer): Generator<Entry> {
  const text = (bytes: Buffer): string =>
    decodeName(bytes.subarray(0, bytes.includes(0) ? bytes.indexOf(0) : undefined));
  let longName: string | undefined;
  for (let at = 0; tar[at] !== 0;) {
    const header = tar.subarray(at, at + BLOCK);
    const field = (start: number, length: number): string => text(header.subarray(start, start + length));
    // The checksum's own field counts as spaces.
    const checksum = header.reduce((sum, byte, i) => sum + (i >= 148 && i < 156 ? 32 : byte), 0);
    const size = parseInt(field(124, 12), 8);
    const contents = tar.subarray(at + BLOCK, at + BLOCK + size);
    if (checksum !== parseInt(field(148, 8), 8) || contents.length !== size) throw new Error("it is damaged");
    at += BLOCK * (1 + Math.ceil(size / BLOCK));

    const type = field(156, 1) || "0";
    if (type === "L") longName = text(contents);
    else if (type === "x") longName = /^\d+ path=(.*)$/m.exec(contents.toString())?.[1];
    else if (type !== "g" && type !== "K") {
      const prefix = field(257, 6) === "ustar" ? field(345, 155) : "";
      yield { name: longName ?? (prefix ? `${prefix}/` : "") + field(0, 100), type, contents };
      longName = undefined;
    }
  }
}

import { createReadStream } from "node:fs";
import { InputError } from "../errors.js";
import { formatCount } from "../format.js";
import { explainFileError } from "./file-errors.js";
import { displayName } from "./read-text.js";

/** Reads a file that a user names, or standard input for `-`. */
export async function readBytes(file: string, maxBytes: number): Promise<Uint8Array> {
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of (file === "-" ? process.stdin : createReadStream(file)) as AsyncIterable<Buffer>) {
      size += chunk.length;
      if (size > maxBytes) {
        throw new InputError(`${displayName(file)} is over the limit of ${formatCount(maxBytes)} bytes`);
      }
      chunks.push(chunk);
    }
  } catch (error) {
    throw explainFileError(error, `read ${displayName(file)}`);
  }
  return Buffer.concat(chunks);
}

/** Reading the text files that a user names. */
import { createReadStream } from "node:fs";
import { InputError } from "../errors.js";
import { formatCount } from "../format.js";
import { explainFileError } from "./file-errors.js";

export function displayName(file: string): string {
  return file === "-" ? "standard input" : file;
}

/** Streams a UTF-8 file, or standard input for `-`, without its byte-order mark. */
export async function* readTextChunks(file: string): AsyncGenerator<string> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  try {
    for await (const chunk of file === "-" ? process.stdin : createReadStream(file)) {
      yield decoder.decode(chunk as Uint8Array, { stream: true });
    }
    yield decoder.decode();
  } catch (error) {
    throw explainFileError(error, `read ${displayName(file)}`);
  }
}

export async function readText(file: string, maxCharacters: number): Promise<string> {
  let text = "";
  for await (const chunk of readTextChunks(file)) {
    text += chunk;
    if (text.length > maxCharacters) {
      throw new InputError(`${displayName(file)} is over the limit of ${formatCount(maxCharacters)} characters`);
    }
  }
  return text;
}

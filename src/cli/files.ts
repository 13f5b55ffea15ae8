/** Reading and writing the files that a user names. */
import { accessSync, constants, createReadStream } from "node:fs";
import { InputError } from "../common/errors.js";
import { formatCount } from "../common/format.js";
import { explainFileError } from "../common/node/file-errors.js";
import { makeFolder } from "../common/node/make-folder.js";
import { writeAtomically } from "../common/node/write-atomically.js";

export { explainFileError };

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

/** Makes an output folder early, so that a bad one fails before the work and not after it. */
export function prepareFolder(folder: string): void {
  try {
    makeFolder(folder || ".");
    accessSync(folder || ".", constants.W_OK);
  } catch (error) {
    throw explainFileError(error, `write to ${folder}`);
  }
}

/** Writes atomically, making the folder if needed. Returns the path. */
export async function writeOutput(path: string, contents: string | Uint8Array): Promise<string> {
  try {
    await writeAtomically(path, contents);
  } catch (error) {
    throw explainFileError(error, `write ${path}`);
  }
  return path;
}

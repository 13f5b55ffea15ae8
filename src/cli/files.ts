/** Reading and writing the files that a user names. */
import { accessSync, constants } from "node:fs";
import { explainFileError } from "../common/node/file-errors.js";
import { makeFolder } from "../common/node/make-folder.js";
import { writeAtomically } from "../common/node/write-atomically.js";

export { displayName, readText, readTextChunks } from "../common/node/read-text.js";
export { explainFileError };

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

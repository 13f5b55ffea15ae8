/** A UVL model that comes with the files it imports. A browser gives the files' names, but not their folders. */
import { InputError } from "../../../src/bdd/index.js";
import type { ReadImport } from "../../../src/bdd/models/index.js";
import { importedPaths } from "../../../src/bdd/models/internal.js";
import type { DecodedFile } from "./decode-file.js";

const USE_COMMAND = "this page cannot tell folders apart, so use abax bdd count";

export function isUvlFile({ name }: DecodedFile): boolean {
  return /\.uvl$/i.test(name);
}

/** The one file that no other imports. */
export function mainModel(files: DecodedFile[]): DecodedFile {
  if (files.length === 1) return files[0];
  if (new Set(files.map(({ name }) => name)).size < files.length) {
    throw new InputError(`two files have the same name; ${USE_COMMAND}`);
  }
  const imported = new Set(files.flatMap(({ name, text }) => importedPaths(text, name)).map(nameOf));
  const mains = files.filter(({ name }) => !imported.has(name));
  if (mains.length === 1) return mains[0];
  if (mains.length === 0) throw new InputError("each file is imported, so the imports form a circle");
  throw new InputError(`no file imports ${mains[0].name} or ${mains[1].name}; give one model and what it imports`);
}

export function importsAmong(files: DecodedFile[]): ReadImport {
  const pathOfFile = new Map<DecodedFile, string>();
  return (path) => {
    const file = files.find(({ name }) => name === nameOf(path));
    if (!file) throw new InputError("choose or drop the model together with all the files that it imports");
    const earlier = pathOfFile.get(file) ?? path;
    if (earlier !== path) throw new InputError(`${earlier} has the same name; ${USE_COMMAND}`);
    pathOfFile.set(file, path);
    return file.bytes;
  };
}

function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

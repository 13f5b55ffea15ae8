import { accessSync, constants, statSync } from "node:fs";
import { basename, delimiter, join, resolve } from "node:path";

/** The full path of an executable, given as a path or as a name to look for in `searchPath`. */
export function findProgram(name: string, searchPath = process.env.PATH ?? ""): string | undefined {
  const places = name === basename(name) ? searchPath.split(delimiter).map((folder) => join(folder, name)) : [name];
  const candidates = process.platform === "win32" ? places.flatMap((place) => [place, `${place}.exe`]) : places;
  return candidates.map((candidate) => resolve(candidate)).find(isExecutable);
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

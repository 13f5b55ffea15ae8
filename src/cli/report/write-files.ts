import { join } from "node:path";
import type { Files } from "../../report/index.js";
import { writeOutput } from "../files.js";

/** Returns the paths written. */
export async function writeFiles(folder: string, files: Files): Promise<string[]> {
  const paths = [];
  for (const [name, contents] of Object.entries(files)) paths.push(await writeOutput(join(folder, name), contents));
  return paths;
}

import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { starter } from "../../arena/index.js";
import { assignmentStarter } from "../../arena/internal.js";
import { moduleOf } from "../../games/internal.js";
import { openGame, type StarterLanguage } from "../../games/node/internal.js";
import { InputError } from "../../common/errors.js";
import { makeFolder } from "../../common/node/make-folder.js";
import { explainFileError } from "../files.js";
import type { CommonOptions } from "../options.js";
import { printResult } from "../output.js";

export interface NewOptions extends CommonOptions {
  assignment?: boolean;
  game?: string;
  language: StarterLanguage;
  out: string;
}

export async function writeStarter(name: string, options: NewOptions): Promise<void> {
  const game = await openGame(options.game);
  const { fileName, source } = starter(name, options.language, game);
  if (options.assignment) return writeAssignment(join(options.out, name), game, options);
  const path = join(options.out, fileName);
  await writeNewFile(path, source);
  const gameFlag = options.game === undefined ? "" : `, each with --game ${options.game}`;
  printResult(options, { files: [path] }, () => `Wrote ${path}. Try it with abax check, then abax match${gameFlag}.`);
}

/** A game's module is copied in, so that the folder is all that a class needs. */
async function writeAssignment(folder: string, game: string, options: NewOptions): Promise<void> {
  if (existsSync(folder)) throw new InputError(`${folder} already exists, and was left as it is`);
  const module = moduleOf(game) && options.game;
  const sources = assignmentStarter(options.language, game, module ? `./${basename(module)}` : game);
  const [settings, , main] = [...sources.keys()].map((path) => join(folder, path));
  if (module) sources.set(basename(module), await readFile(module, "utf8"));
  for (const [path, source] of sources) await writeNewFile(join(folder, path), source);
  const files = [...sources.keys()].map((path) => join(folder, path));
  printResult(options, { files }, () => `Wrote ${folder}. Try it with abax check ${main} --assignment ${settings}`);
}

async function writeNewFile(path: string, source: string): Promise<void> {
  try {
    makeFolder(dirname(path));
    await writeFile(path, source, { flag: "wx" });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST" && existsSync(path)) {
      throw new InputError(`${path} already exists, and was left as it is`);
    }
    throw explainFileError(error, `write ${path}`);
  }
}

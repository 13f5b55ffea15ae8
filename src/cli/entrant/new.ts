import { existsSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { starter } from "../../arena/index.js";
import { openGame, type StarterLanguage } from "../../games/node/internal.js";
import { InputError } from "../../common/errors.js";
import { makeFolder } from "../../common/node/make-folder.js";
import { explainFileError } from "../files.js";
import type { CommonOptions } from "../options.js";
import { printResult } from "../output.js";

export interface NewOptions extends CommonOptions {
  game?: string;
  language: StarterLanguage;
  out: string;
}

export async function writeStarter(name: string, options: NewOptions): Promise<void> {
  const game = await openGame(options.game);
  const { fileName, source } = starter(name, options.language, game);
  const path = join(options.out, fileName);
  try {
    makeFolder(options.out);
    await writeFile(path, source, { flag: "wx" });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EEXIST" && existsSync(path)) {
      throw new InputError(`${path} already exists, and was left as it is`);
    }
    throw explainFileError(error, `write ${path}`);
  }
  const gameFlag = options.game === undefined ? "" : `, each with --game ${options.game}`;
  printResult(options, { files: [path] }, () => `Wrote ${path}. Try it with abax check, then abax match${gameFlag}.`);
}

/** The folder in which a match keeps one record for each game. */
import { access, constants, readdir } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../common/errors.js";
import { explainFileError } from "../../common/node/file-errors.js";
import { makeFolder } from "../../common/node/make-folder.js";
import { writeAtomically } from "../../common/node/write-atomically.js";
import type { GameRecord } from "../records/game-record.js";
import { saveGameModule } from "../store/game-module.js";

export function isRecordFileName(name: string): boolean {
  return /^game-\d+\.json$/i.test(name);
}

/** Checks, before any game, that records can be written here and will not replace earlier ones. It stores the game's module. */
export async function prepareRecordsFolder(folder: string, game: string): Promise<void> {
  try {
    makeFolder(folder);
    await access(folder, constants.W_OK);
    if ((await readdir(folder)).some(isRecordFileName)) {
      throw new InputError(`${folder} already holds a match's records`, { code: "folder-has-records" });
    }
    await saveGameModule(folder, game);
  } catch (error) {
    throw explainFileError(error, `keep records in ${folder}`);
  }
}

export async function saveRecord(folder: string, record: GameRecord): Promise<void> {
  const path = join(folder, `${record.id}.json`);
  try {
    await writeAtomically(path, `${JSON.stringify(record)}\n`);
  } catch (error) {
    throw explainFileError(error, `write ${path}`);
  }
}

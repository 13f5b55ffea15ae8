/** A folder of numbered records. It never replaces one, even if another server writes there too. */
import { access, constants, readdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { GameRecord } from "../../arena/internal.js";
import { makeFolder } from "../../common/node/make-folder.js";
import { writeAtomically } from "../../common/node/write-atomically.js";

export function gameId(number: number): string {
  return `game-${String(number).padStart(4, "0")}`;
}

/** Makes the folder if need be, and returns the highest number in it. */
export async function openRecordFolder(folder: string): Promise<number> {
  makeFolder(folder);
  await access(folder, constants.W_OK);
  const numbers = (await readdir(folder)).map((name) => Number(/^game-(\d{1,12})\.json$/.exec(name)?.[1] ?? 0));
  return numbers.reduce((highest, number) => Math.max(highest, number), 0);
}

/** Returns the file's path. */
export async function saveRecord(folder: string, record: GameRecord): Promise<string> {
  makeFolder(folder);
  for (let copy = 1; ; copy++) {
    const path = join(folder, `${record.id}${copy === 1 ? "" : `-${copy}`}.json`);
    try {
      await writeFile(path, "", { flag: "wx" });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code === "EEXIST") continue;
      throw error;
    }
    try {
      await writeAtomically(path, `${JSON.stringify(record)}\n`);
      return path;
    } catch (error) {
      await rm(path, { force: true });
      throw error;
    }
  }
}

/**
 * set-aside/N holds what the folder had before its Nth appeal. An appeal moves every record there, and each moves back
 * when the schedule calls for the very same game. So nothing has to foresee which games an appeal changes.
 */
import { existsSync } from "node:fs";
import { readdir, readFile, rename } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { InputError } from "../../../common/errors.js";
import { makeFolder } from "../../../common/node/make-folder.js";
import { parseRecord } from "../../records/parse-record.js";
import { ifPresent, readJson, storeFile } from "../../store/files.js";
import type { LockedFolder } from "../../store/folder.js";
import { GameRecorder } from "../../store/game-recorder.js";
import type { ScheduledGame } from "../../store/scheduled-game.js";
import { snapshotPath } from "../../store/snapshots.js";
import { recordPath } from "../../store/stored-games.js";
import { type Plan, planTournament } from "../plan.js";
import type { Settings } from "../settings.js";

function setAsideFolder(folder: string, appealNumber: number): string {
  return join(folder, "set-aside", String(appealNumber));
}

/** The results go first, so that no grade is read from them once they are out of date. */
export async function setAsideRecords(folder: LockedFolder<Settings>, appealNumber: number): Promise<void> {
  const games = join(folder.path, "games");
  const records = ((await ifPresent(readdir(games))) ?? []).map((name) => join(games, name));
  for (const path of [folder.resultsFile, folder.pageFile, ...records]) {
    const target = join(setAsideFolder(folder.path, appealNumber), relative(folder.path, path));
    makeFolder(dirname(target));
    await ifPresent(rename(path, target));
  }
}

/** Keeps the first copy, since a run that was killed may have changed the stage's list already. */
export async function setAsideSnapshot(folder: string, appealNumber: number, stage: string): Promise<void> {
  const target = snapshotPath(setAsideFolder(folder, appealNumber), stage);
  if (!existsSync(target)) await storeFile(target, await readFile(snapshotPath(folder, stage)));
}

/** A recorder that takes a game from those set aside, where it can, instead of leaving it to be played. */
export class RestoringRecorder extends GameRecorder<Plan> {
  /** By game id. */
  readonly #searched = new Set<string>();

  constructor(
    folder: string,
    private readonly settings: Settings,
    onWarning: (message: string) => void,
  ) {
    super(folder, settings, (results) => planTournament(settings, results), onWarning);
  }

  protected override async restore(game: ScheduledGame): Promise<boolean> {
    const { appeals = [] } = this.settings;
    if (appeals.length === 0 || this.#searched.has(game.id)) return false;
    this.#searched.add(game.id);
    for (let appealNumber = appeals.length; appealNumber >= 1; appealNumber--) {
      const { action, name } = appeals[appealNumber - 1];
      // No game from before an entrant's replay counts again, even if its file is the same.
      if (action === "replay" && [game.first, game.second].includes(name)) return false;
      const path = recordPath(setAsideFolder(this.folder, appealNumber), game.id);
      if (!(await this.#isRecordOf(game, path))) continue;
      makeFolder(dirname(recordPath(this.folder, game.id)));
      await rename(path, recordPath(this.folder, game.id));
      return true;
    }
    return false;
  }

  async #isRecordOf(game: ScheduledGame, path: string): Promise<boolean> {
    const data = await readJson(path);
    if (!data) return false;
    try {
      this.check(game, parseRecord(data));
      return true;
    } catch (error) {
      if (error instanceof InputError) return false;
      throw error;
    }
  }
}

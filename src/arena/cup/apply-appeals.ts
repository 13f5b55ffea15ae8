/**
 * Carries out the options `withdraw`, `reinstate` and `replay` in a cup's folder. set-aside/N holds what the folder had
 * before its Nth appeal. An appeal moves every record there, and each moves back when the schedule calls for the very
 * same game. So nothing has to foresee which games an appeal changes.
 */
import type { z } from "zod";
import { InputError, quote } from "../../common/errors.js";
import type { Entrant } from "../entrants/entrant.js";
import { entrantsNamed } from "../intake/entrant-names.js";
import { listOf, optionsOf } from "../runners/option-schema.js";
import type { LockedFolder } from "../competition/folder.js";
import {
  readProgram,
  readSnapshot,
  saveProgram,
  saveSnapshot,
  type Snapshot,
  snapshotPath,
} from "../store/snapshots.js";
import { APPEAL_ACTIONS, withdrawnNames } from "./appeals.js";
import type { CupSettings, StoredAppeal } from "./format.js";
import { STAGES } from "./setup.js";
import { existsSync } from "node:fs";
import { readdir, readFile, rename } from "node:fs/promises";
import { dirname, join, relative } from "node:path";
import { makeFolder } from "../../common/node/make-folder.js";
import { parseRecord } from "../records/parse-record.js";
import { ifPresent, readJson, storeFile } from "../store/files.js";
import { GameRecorder } from "../store/game-recorder.js";
import type { ScheduledGame } from "../store/scheduled-game.js";
import { recordPath } from "../store/stored-games.js";
import { type Plan, planTournament } from "./plan.js";

const names = listOf("entrants' names").optional();

/** The folder remembers these, so a later run may leave them out or repeat them. */
export const APPEAL_OPTIONS = optionsOf({
  /** Takes these out. They rank last, and their games count for nobody. */
  withdraw: names,
  /** Undoes the withdrawal of these. */
  reinstate: names,
  /** Plays their games again with their present files, and whatever depended on those games. */
  replay: names,
});

export type AppealOptions = z.input<typeof APPEAL_OPTIONS>;

/** The appeals that `options` ask for and that the folder has not had yet. `present` are the programs as they are now. */
export function findNewAppeals(settings: CupSettings, options: AppealOptions, present: Snapshot): StoredAppeal[] {
  const [withdraw, reinstate, replay] = APPEAL_ACTIONS.map((action) =>
    entrantsNamed(settings.names, action, options[action]),
  );
  const withdrawn = withdrawnNames(settings.appeals);
  const appeals: StoredAppeal[] = [];
  for (const name of withdraw) {
    if (reinstate.includes(name)) throw new InputError(`${quote(name)} cannot be both withdrawn and reinstated`);
    if (!withdrawn.has(name)) appeals.push({ action: "withdraw", name });
    withdrawn.add(name);
  }
  for (const name of reinstate) if (withdrawn.delete(name)) appeals.push({ action: "reinstate", name });
  for (const name of replay) {
    if (withdrawn.has(name)) throw new InputError(`${quote(name)} cannot be replayed while it is withdrawn`);
    const program = present.get(name);
    if (!program) throw new InputError(`${quote(name)} cannot be replayed, since its file is missing`);
    const last = settings.appeals?.findLast((appeal) => appeal.action === "replay" && appeal.name === name);
    if (last?.hash === program.hash) continue;
    const fileName = program.kind === "built-in" ? undefined : program.fileName;
    appeals.push({ action: "replay", name, hash: program.hash, fileName });
  }
  return appeals;
}

/** Writes the decision down before anything is moved, so that any later run can finish the work. */
export async function beginAppeals(
  folder: LockedFolder<CupSettings>,
  settings: CupSettings,
  appeals: StoredAppeal[],
  present: Snapshot,
): Promise<CupSettings> {
  for (const { action, name } of appeals) {
    if (action === "replay") await saveProgram(folder.path, present.get(name) as Entrant);
  }
  const begun = { ...settings, unfinishedAppeals: appeals };
  await folder.saveSettings(begun);
  return begun;
}

/**
 * Every step can be repeated, and leaves a folder that is valid under the old settings. Saving the new settings is the
 * last step, so no reader ever sees them with records that they do not call for.
 */
export async function finishAppeals(folder: LockedFolder<CupSettings>, begun: CupSettings): Promise<CupSettings> {
  const { unfinishedAppeals, ...settings } = begun;
  if (!unfinishedAppeals) return settings;
  const earlier = settings.appeals ?? [];
  const appealNumber = earlier.length + 1;
  await setAsideRecords(folder, appealNumber);

  const replacements: Entrant[] = [];
  for (const { name, fileName, hash } of unfinishedAppeals) {
    if (fileName && hash) replacements.push({ ...(await readProgram(folder.path, fileName, hash)), name });
  }
  for (const stage of replacements.length > 0 ? STAGES : []) {
    const snapshot = await readSnapshot(folder.path, stage);
    if (!snapshot) continue;
    await setAsideSnapshot(folder.path, appealNumber, stage);
    for (const program of replacements) snapshot.set(program.name, program);
    await saveSnapshot(folder.path, stage, snapshot, settings.game);
  }

  const finished = { ...settings, appeals: [...earlier, ...unfinishedAppeals] };
  await folder.saveSettings(finished);
  return finished;
}

function setAsideFolder(folder: string, appealNumber: number): string {
  return join(folder, "set-aside", String(appealNumber));
}

/** The results go first, so that no grade is read from them once they are out of date. */
async function setAsideRecords(folder: LockedFolder<CupSettings>, appealNumber: number): Promise<void> {
  const games = join(folder.path, "games");
  const records = ((await ifPresent(readdir(games))) ?? []).map((name) => join(games, name));
  for (const path of [...folder.resultFiles, ...records]) {
    const target = join(setAsideFolder(folder.path, appealNumber), relative(folder.path, path));
    makeFolder(dirname(target));
    await ifPresent(rename(path, target));
  }
}

/** Keeps the first copy, since a run that was killed may have changed the stage's list already. */
async function setAsideSnapshot(folder: string, appealNumber: number, stage: string): Promise<void> {
  const target = snapshotPath(setAsideFolder(folder, appealNumber), stage);
  if (!existsSync(target)) await storeFile(target, await readFile(snapshotPath(folder, stage)));
}

/** A recorder that takes a game from those set aside, where it can, instead of leaving it to be played. */
export class RestoringRecorder extends GameRecorder<Plan> {
  /** By game id. */
  readonly #searched = new Set<string>();

  constructor(
    folder: string,
    private readonly settings: CupSettings,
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

/** Turns the options `withdraw`, `reinstate` and `replay` into changes to a tournament's folder. */
import { InputError, quote } from "../../../common/errors.js";
import type { Entrant } from "../../entrants/entrant.js";
import { nameKey } from "../../intake/hand-ins.js";
import { OptionsError } from "../../options-error.js";
import { invalidOption } from "../../runners/check-option.js";
import type { LockedFolder } from "../../store/folder.js";
import { readProgram, readSnapshot, saveProgram, saveSnapshot, type Snapshot } from "../../store/snapshots.js";
import { APPEAL_ACTIONS, withdrawnNames } from "../appeals.js";
import type { Settings, StoredAppeal } from "../settings.js";
import { STAGES } from "../setup.js";
import { setAsideRecords, setAsideSnapshot } from "./set-aside.js";

/** Each lists entrants by name. The folder remembers them, so a later run may leave them out or repeat them. */
export interface AppealOptions {
  /** Takes these out. They rank last, and their games count for nobody. */
  withdraw?: readonly string[];
  /** Undoes the withdrawal of these. */
  reinstate?: readonly string[];
  /** Plays their games again with their present files, and whatever depended on those games. */
  replay?: readonly string[];
}

export function checkAppealOptions(options: AppealOptions): AppealOptions {
  for (const action of APPEAL_ACTIONS) {
    const names: unknown = options[action];
    if (names !== undefined && !(Array.isArray(names) && names.every((name) => typeof name === "string"))) {
      throw invalidOption(action, "an array of entrants' names", names);
    }
  }
  const { withdraw, reinstate, replay } = options;
  return { withdraw, reinstate, replay };
}

/** The appeals that `options` ask for and that the folder has not had yet. `present` are the programs as they are now. */
export function findNewAppeals(settings: Settings, options: AppealOptions, present: Snapshot): StoredAppeal[] {
  const [withdraw, reinstate, replay] = APPEAL_ACTIONS.map((action) =>
    entrantsNamed(settings, action, options[action]),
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

export function entrantsNamed(
  { names }: Pick<Settings, "names">,
  option: string,
  asked: readonly string[] = [],
): string[] {
  const found = asked.map((wanted) => {
    const name = names.find((each) => nameKey(each) === nameKey(wanted));
    if (name !== undefined) return name;
    throw new OptionsError("unknown-entrant", (nameOf) => {
      const some = names.slice(0, 20).map(quote).join(", ") + (names.length > 20 ? ", ..." : "");
      return `${nameOf(option)}: no entrant is named ${quote(wanted)}. The entrants are ${some}`;
    });
  });
  return [...new Set(found)];
}

/** Writes the decision down before anything is moved, so that any later run can finish the work. */
export async function beginAppeals(
  folder: LockedFolder<Settings>,
  settings: Settings,
  appeals: StoredAppeal[],
  present: Snapshot,
): Promise<Settings> {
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
export async function finishAppeals(folder: LockedFolder<Settings>, begun: Settings): Promise<Settings> {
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
    await saveSnapshot(folder.path, stage, snapshot);
  }

  const finished = { ...settings, appeals: [...earlier, ...unfinishedAppeals] };
  await folder.saveSettings(finished);
  return finished;
}

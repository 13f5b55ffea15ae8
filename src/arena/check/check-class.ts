/** `abax check FOLDER` as a library call. */
import { stat } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { InputError } from "../../common/errors.js";
import { findGame } from "../../games/internal.js";
import { refuseBrokenAdapter } from "../assignment/adapter-faults.js";
import { isOneHandIn } from "../assignment/course-hand-ins.js";
import { Course, type CoursePaths } from "../assignment/course.js";
import { CHECK_SECONDS } from "../defaults.js";
import { findEngineUsers } from "../entrants/engine-users.js";
import { isEntrantFolderName } from "../entrants/entrant.js";
import { parseEntrantFileName } from "../entrants/file-names.js";
import { foldersOfDownload, type SkippedFile } from "../intake/download.js";
import { readIntake } from "../intake/read-intake.js";
import { describeSharedFailure, mapConcurrently } from "../intake/screening.js";
import { Referee } from "../referee/referee.js";
import { resolvePlayingOptions } from "../runners/playing-options.js";
import { warnOfEngineUsers, warnOfShortLimits } from "../runners/warnings.js";
import type { HandInRecord } from "../store/students.js";
import { type CheckOptions, seatSeed } from "./check-entrant.js";
import { findCopies } from "./copies.js";
import { runTrials } from "./trials.js";

export interface ClassCheckOptions extends CheckOptions {
  /** Globs for files and folders to leave out. */
  exclude?: readonly string[];
  /** The default is one for each core. An entrant is checked in both seats at once, so it takes two. */
  jobs?: number;
  onProgress?: (done: number, total: number) => void;
}

export interface ClassCheckReport {
  /** For one that was left out, the reason is its problem. */
  handIns: (HandInRecord & { problems: string[]; warnings: string[] })[];
  /** The files that are no hand-in. */
  skipped: SkippedFile[];
  /** Says so, if most hand-ins fail in one way. */
  sharedProblem: string | null;
  /** Each list has the entrants that are the same apart from comments, spacing and their names. */
  copies: string[][];
}

/** Whether `path` is a folder or a zip that is not named like one entrant for the game of that key. */
export async function isClassDownload(path: string, game: string, course?: CoursePaths): Promise<boolean> {
  const { id } = findGame(game);
  const name = basename(resolve(path));
  const info = await stat(path).catch(() => undefined);
  const mayBeClass = info?.isDirectory()
    ? !isEntrantFolderName(name, id)
    : info !== undefined && /\.zip$/i.test(name) && !parseEntrantFileName(name, id);
  return mayBeClass && !(course && (await isOneHandIn(path, await Course.open(course, id))));
}

/** Checks every hand-in in a folder or zip, as `checkEntrant` checks one. The report holds students' ids. */
export async function checkClass(handIns: string, options: ClassCheckOptions = {}): Promise<ClassCheckReport> {
  const playing = await resolvePlayingOptions({
    ...options,
    handIns,
    limits: { ...options.limits, seconds: options.limits?.seconds ?? CHECK_SECONDS },
  });
  const { game, rules, limits, seed, jobs, onWarning } = playing;
  const intake = await readIntake({ handIns, exclude: options.exclude }, { game, playing, onWarning });
  const { entrants, students, leftOut } = intake;
  if (students.length === 0) {
    const [first] = intake.skipped;
    throw new InputError(`${handIns} holds no hand-in${first ? ` (${first.path}: ${first.reason})` : ""}`);
  }
  warnOfShortLimits(limits, onWarning);
  warnOfEngineUsers(await findEngineUsers(entrants, game), limits, onWarning);

  const hide = await foldersOfDownload(handIns);
  await refuseBrokenAdapter(entrants, playing, hide);
  const referee = await Referee.open({ ...playing, entrants, hide });
  const timeOption = options.optionNames?.seconds ?? "limits.seconds";
  const failures = [...leftOut];
  let done = 0;
  const checked = await mapConcurrently(students, Math.ceil(jobs / 2), async (record) => {
    const entrant = entrants.find(({ name }) => name === record.entrant);
    if (!entrant) return { ...record, problems: [record.leftOut as string], warnings: [] };
    const onForfeit = (kind: string, message: string): void => {
      const { path } = record;
      if (!failures.some((other) => other.path === path && other.kind === kind)) failures.push({ path, kind, message });
    };
    const seatOptions = { game, rules, limits, seed: seatSeed(seed) };
    const { problems, warnings } = await runTrials(referee, entrant, seatOptions, timeOption, onForfeit);
    options.onProgress?.(++done, entrants.length);
    return { ...record, problems, warnings };
  }).finally(() => referee.close());

  failures.sort((a, b) => (a.path < b.path ? -1 : 1));
  return {
    handIns: checked,
    skipped: intake.skipped.filter((file) => !file.leftOut),
    sharedProblem: describeSharedFailure(failures, students.length) ?? null,
    copies: findCopies(entrants),
  };
}

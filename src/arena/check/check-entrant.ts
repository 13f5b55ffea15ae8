/** `abax check` as a library call. */
import { stat } from "node:fs/promises";
import { basename, dirname, parse } from "node:path";
import { quote } from "../../common/errors.js";
import { Random } from "../../common/random.js";
import { DEFAULT_GAME, findGame } from "../../games/internal.js";
import { refuseBrokenAdapter } from "../assignment/adapter-faults.js";
import { readPlayer } from "../assignment/course-hand-ins.js";
import type { Course } from "../assignment/course.js";
import { CHECK_SECONDS } from "../defaults.js";
import { findEngineUsers } from "../entrants/engine-users.js";
import { ownGameAdvice, readEntrantFor } from "../entrants/entrant-for-game.js";
import { type Entrant, handedInEntrant, readProgram } from "../entrants/entrant.js";
import { guessGameId, parseEntrantFileName } from "../entrants/file-names.js";
import { isArchive } from "../intake/pack-submission.js";
import { packLoneFile } from "../intake/plain-files.js";
import type { InterpreterOptions } from "../languages/language.js";
import { Referee } from "../referee/referee.js";
import { type PlayingOptions, resolvePlayingOptions } from "../runners/playing-options.js";
import {
  describeWarning,
  OPTION_NAMES,
  type OptionNames,
  warnOfEngineUsers,
  warnOfShortLimits,
  type WarningListener,
} from "../runners/warnings.js";
import { type CheckReport, runTrials } from "./trials.js";
import { LANGUAGES } from "../languages/registry.js";

export interface CheckOptions extends Pick<
  PlayingOptions,
  "course" | "seed" | "game" | "rules" | "limits" | "outputLimit" | "sandbox" | keyof InterpreterOptions | "onWarning"
> {
  /**
   * What the report calls each option.
   * @internal
   */
  optionNames?: OptionNames;
}

/** Finds what would make the entrant in `file` forfeit. Unless `limits` says otherwise, a move gets 0.2 s. */
export async function checkEntrant(file: string, options: CheckOptions = {}): Promise<CheckReport> {
  const { optionNames = OPTION_NAMES } = options;
  const playing = await resolvePlayingOptions({
    ...options,
    limits: { ...options.limits, seconds: options.limits?.seconds ?? CHECK_SECONDS },
  });
  const { game, rules, limits, seed, course } = playing;
  const { entrant, nameProblem } = await (course
    ? readForCourse(file, game, course)
    : readWhateverItsName(file, game, optionNames.game));
  const seatOptions = { game, rules, limits, outputLimit: options.outputLimit, seed: seatSeed(seed) };
  const referee = await Referee.open({ ...playing, entrants: [entrant], hide: [dirname(file)] });
  const report = await runTrials(referee, entrant, seatOptions, optionNames.seconds).finally(() => referee.close());

  if (report.moves === 0) await refuseBrokenAdapter([entrant], playing, [dirname(file)]);
  if (nameProblem) report.problems.unshift(nameProblem);
  const addWarning: WarningListener = (message, details) =>
    report.warnings.push(details ? describeWarning(details, optionNames) : message);
  warnOfEngineUsers(await findEngineUsers([entrant], game), limits, addWarning);
  warnOfShortLimits(limits, addWarning);
  return report;
}

export function seatSeed(seed: number): number {
  return new Random(seed, 0).below(2 ** 31 - 1) + 1;
}

async function readForCourse(
  path: string,
  game: string,
  course: Course,
): Promise<{ entrant: Entrant; nameProblem?: string }> {
  const entrant = await readPlayer({ game, course }, path);
  const fileName = basename(path);
  const info = await stat(path).catch(() => undefined);
  if (!info?.isFile() || isArchive(fileName) || course.isMain(fileName)) return { entrant };
  return { entrant, nameProblem: `the file name ${quote(fileName)} is not the assignment's: call it ${course.main}` };
}

/** A wrongly named file is read under the name that it should have, so that its other faults show too. */
async function readWhateverItsName(
  path: string,
  game: string,
  gameOption: string,
): Promise<{ entrant: Entrant; nameProblem?: string }> {
  const fileName = basename(path);
  const info = await stat(path).catch(() => undefined);
  if (parseEntrantFileName(fileName) || !info?.isFile()) return { entrant: await readEntrantFor(game, path) };
  const program = await readProgram(path, info.size);
  if (isArchive(fileName)) return { entrant: await packLoneFile(fileName, program, findGame(game).id) };
  const intended = intendedFileName(fileName, program, game);
  const mayBeForModule = game === DEFAULT_GAME.id && guessGameId(fileName, DEFAULT_GAME.id) !== undefined;
  const advice = mayBeForModule ? `. ${ownGameAdvice(gameOption)}` : "";
  const nameProblem = `the file name ${quote(fileName)} is not an entrant's, so a tournament may skip it: call it ${intended}${advice}`;
  return { entrant: handedInEntrant(intended, program), nameProblem };
}

function intendedEnding(ending: string): string | undefined {
  if (ending && Object.values(LANGUAGES).some(({ endings }) => endings.includes(ending))) return ending;
  return Object.values(LANGUAGES).find(({ mistakenEndings }) => mistakenEndings?.includes(ending))?.endings[0];
}

/** What a wrongly named file was meant to be called, so that the rest of it can still be checked. */
function intendedFileName(fileName: string, program: Uint8Array, game: string): string {
  const { id } = findGame(game);
  const { name: stem, ext } = parse(fileName.replace(/\.txt$/i, ""));
  const text = new TextDecoder().decode(program);
  // A Scheme program says what its NAME is.
  const definedName = /^[ \t]*\(define\s+\(?([^\s()|/\\]{1,100})-getmove[\s)]/im.exec(text)?.[1];
  const extension = intendedEnding(ext.toLowerCase()) ?? (definedName ? ".ss" : "");
  const name = (extension === ".ss" && definedName) || stem.replace(new RegExp(`[-_. ]?${id}.*`, "i"), "");
  const suffix = `-${id}${extension}`;
  return parseEntrantFileName(name + suffix) ? name + suffix : `NAME${suffix}`;
}

/** Finds the entrants in a download as students and their tools leave it, and accounts for everything else in it. */
import { basename, posix, resolve } from "node:path";
import { InputError } from "../../common/errors.js";
import { formatCount } from "../../common/format.js";
import { findGame } from "../../games/internal.js";
import { findLoginSubmissions, namedBySubmitter, packForCourse } from "../assignment/course-hand-ins.js";
import type { Course } from "../assignment/course.js";
import { type Entrant, handedInEntrant, sha256, sourcesOf } from "../entrants/entrant.js";
import { nameKey, parseEntrantFileName } from "../entrants/file-names.js";
import type { HandInRecord } from "../store/students.js";
import { originOf, withoutCopySuffix } from "./course-systems.js";
import { type DownloadFile, listDownload, type SkippedFile } from "./download.js";
import { assignNames, type HandIn, mergeGroupCopies } from "./entrant-names.js";
import { Exclusions } from "./exclusions.js";
import { refuseClassOfOtherGame } from "./other-games.js";
import { type PackingContext, packSubmission, parseMainFile } from "./pack-submission.js";
import { findPlainSubmissions, loneFile, whyNotEntered } from "./plain-files.js";
import { findSubmissions } from "./submissions.js";

export { nameKey, type SkippedFile };

/** A hand-in that cannot play. Those with the same `kind` have the same sort of fault. */
export interface Failure {
  path: string;
  kind: string;
  message: string;
}

export interface HandIns {
  entrants: Entrant[];
  skipped: SkippedFile[];
  students: HandInRecord[];
  leftOut: Failure[];
  /** The download's own teams.csv. */
  teamsFile: DownloadFile | undefined;
}

export interface HandInOptions {
  /** The game's key. */
  game: string;
  /** With it, hand-ins have the course's file name, and get its adapter. */
  course?: Course;
  exclude?: readonly string[];
  /** What the run's folder has stored, so that entrants keep their names. */
  earlierStudents?: readonly HandInRecord[];
  /** The names of the players that a league's entrants play against. */
  baselines?: readonly string[];
  /** Gives the reason to leave out a hand-in that could play. */
  whyTooLate?: (record: HandInRecord) => string | undefined;
  /** Reads as Abax 0.2 did, for a tournament that it started: lone files in its languages, under their whole names. */
  loneFilesOnly?: boolean;
  onWarning?: (message: string) => void;
  /** Gives the error of each of these entrants that cannot be run. */
  findUnrunnable?: (entrants: Entrant[]) => Promise<Map<Entrant, InputError>>;
}

const MAX_ENTRANTS = 4096;
const LONE_FILE_KINDS = ["scheme", "typescript", "javascript", "executable"];

/** `source` is a folder or a zip. `added` join the entrants found. Tournament folders inside it are skipped. */
export async function readHandIns(
  source: string | undefined,
  added: readonly Entrant[] = [],
  options: HandInOptions,
): Promise<HandIns> {
  const { exclude = [], earlierStudents = [], onWarning = () => {} } = options;
  const { files: listed, skipped } = source === undefined ? { files: [], skipped: [] } : await listDownload(source);
  const context = { game: findGame(options.game).id, exclusions: new Exclusions(exclude), skipped };
  const rootName = basename(resolve(source ?? "")).replace(/\.zip$/i, "");
  const teamsFile = findTeamsFile(listed, /\.zip$/i.test(source ?? ""));
  const files = listed.filter((file) => file !== teamsFile && !isExcluded(file, rootName, context, onWarning));

  const leftOut: Failure[] = [];
  const leftOutRecords: HandInRecord[] = [];
  const leaveOut = (record: HandIn["record"], { code = "unusable", message }: InputError): void => {
    leftOut.push({ path: record.path, kind: code, message });
    leftOutRecords.push({ entrant: null, leftOut: message, ...record });
    skipped.push({ path: record.path, reason: message, leftOut: true });
  };
  const packed = options.loneFilesOnly
    ? await readLoneFiles(files, context)
    : await readSubmissions(files, rootName, context, options, leaveOut);
  if (packed.length === 0 && !options.course)
    refuseClassOfOtherGame(
      files.map(({ path }) => path),
      context.game,
    );
  const unrunnable = await options.findUnrunnable?.(packed.map(({ entrant }) => entrant));
  const runnable = packed.filter(({ record, entrant }) => {
    const error = unrunnable?.get(entrant);
    if (error) leaveOut(record, error);
    return !error;
  });

  const reserved = [...added.map(({ name }) => name), ...(options.baselines ?? [])];
  const merged = mergeGroupCopies(runnable);
  const named = assignNames(options.course ? merged.map(namedBySubmitter) : merged, {
    reserved,
    earlierStudents,
    skipped,
    onWarning,
  });
  const handIns = named.filter(({ record, entrant }) => {
    const reason = options.whyTooLate?.({ ...record, entrant: entrant.name });
    if (reason) leaveOut(record, new InputError(reason));
    return !reason;
  });
  for (const glob of context.exclusions.unused) onWarning(`no file of the hand-ins matches ${glob}`);
  warnOfSharedMainFiles(handIns, onWarning);
  return {
    entrants: [...handIns.map(({ entrant }) => entrant), ...added],
    skipped: skipped.sort((a, b) => (a.path < b.path ? -1 : 1)),
    students: [...handIns.map(({ record, entrant }) => ({ entrant: entrant.name, ...record })), ...leftOutRecords],
    leftOut,
    teamsFile,
  };
}

async function readSubmissions(
  files: DownloadFile[],
  rootName: string,
  context: PackingContext,
  { earlierStudents = [], course }: HandInOptions,
  leaveOut: (record: HandIn["record"], error: InputError) => void,
): Promise<HandIn[]> {
  const { submissions, others } = await findSubmissions(files, rootName, context.skipped, earlierStudents);
  submissions.push(
    ...(course ? findLoginSubmissions(others, course, context) : await findPlainSubmissions(others, context)),
  );
  if (submissions.length > MAX_ENTRANTS) {
    throw new InputError(`over the limit of ${formatCount(MAX_ENTRANTS)} entrants`);
  }
  const handIns: HandIn[] = [];
  for (const submission of submissions) {
    try {
      const entrant = await (course ? packForCourse(submission, course, context) : packSubmission(submission, context));
      handIns.push({ record: submission.record, entrant });
    } catch (error) {
      if (!(error instanceof InputError) || (error.code === "duplicate-name" && !course)) throw error;
      leaveOut(submission.record, error);
    }
  }
  return handIns;
}

async function readLoneFiles(files: DownloadFile[], { game, skipped }: PackingContext): Promise<HandIn[]> {
  const handIns: HandIn[] = [];
  for (const file of files) {
    const name = posix.basename(file.path);
    const kind = parseEntrantFileName(name, game)?.kind;
    if (kind && LONE_FILE_KINDS.includes(kind)) {
      handIns.push({ record: loneFile(file).record, entrant: handedInEntrant(name, await file.read()) });
    } else {
      const reason = kind ? "Abax 0.2 started this tournament, and took no such file" : whyNotEntered(name, game);
      skipped.push({ path: file.path, reason });
    }
  }
  return handIns;
}

/** At the top, or in the folder that zipping a folder wraps around its files. */
function findTeamsFile(files: DownloadFile[], isZipped: boolean): DownloadFile | undefined {
  const wrapper = `${files[0]?.path.split("/")[0]}/`;
  const top = isZipped && files.every(({ path }) => path.startsWith(wrapper)) ? wrapper : "";
  return files.find(({ path }) => nameKey(path.slice(top.length)) === "teams.csv");
}

function isExcluded(
  { path }: DownloadFile,
  rootName: string,
  { game, exclusions, skipped }: PackingContext,
  onWarning: (message: string) => void,
): boolean {
  const ownPath = originOf(path, rootName)?.ownPath ?? path;
  const ownReason = exclusions.reasonFor(ownPath, withoutCopySuffix(ownPath));
  const reason = ownReason ?? exclusions.reasonFor(path);
  // That is how to leave a student out, but a glob such as test* may also hit a surname.
  if (reason && !ownReason && parseMainFile(ownPath, game))
    onWarning(`${path} is ${reason}, which matches the student's prefix`);
  if (reason) skipped.push({ path, reason });
  return reason !== undefined;
}

/** A starter that is in every clone would otherwise play for each student who wrote nothing. */
function warnOfSharedMainFiles(handIns: HandIn[], onWarning: (message: string) => void): void {
  const namesByMain = new Map<string, { main: string; names: string[] }>();
  for (const { entrant } of handIns) {
    const { files, overlay, ...sources } = sourcesOf(entrant);
    const { main } = overlay ?? sources;
    const key = `${posix.basename(main)} ${sha256(files.get(main) as Uint8Array)}`;
    namesByMain.set(key, { main, names: [...(namesByMain.get(key)?.names ?? []), entrant.name] });
  }
  for (const { main, names } of namesByMain.values()) {
    if (names.length > 1) onWarning(`${names.join(", ")} have the same ${main}; if it is a starter, exclude it`);
  }
}

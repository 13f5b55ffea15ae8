/** Makes one entrant of one hand-in: a lone file, a main file with its helpers, or a zip. */
import { posix } from "node:path";
import { InputError, quote } from "../../common/errors.js";
import { ENTRANT_LIMITS, findMainFile, isPartOfProgram, unpackArchive } from "../entrants/archive.js";
import {
  folderEntrant,
  handedInEntrant,
  isEntrantFolderName,
  type ProgramEntrant,
  sourcesOf,
} from "../entrants/entrant.js";
import { describeFileNames, type EntrantFileName, parseEntrantFileName } from "../entrants/file-names.js";
import { FileBudget, type Files } from "../entrants/zip.js";
import { originOf, withoutCopySuffix } from "./course-systems.js";
import type { SkippedFile } from "./download.js";
import type { Exclusions } from "./exclusions.js";
import type { OwnFile, Submission } from "./submissions.js";

export interface PackingContext {
  /** The game's id. */
  game: string;
  exclusions: Exclusions;
  /** Files that are passed over are appended. */
  skipped: SkippedFile[];
}

const ARCHIVE_ENDING = /\.(zip|tar|tgz|tar\.gz)$/i;

export const isArchive = (path: string): boolean => ARCHIVE_ENDING.test(withoutCopySuffix(path));

/** Undefined unless the file is named like a main file, but for a copy's suffix. */
export function parseMainFile(path: string, game: string): EntrantFileName | undefined {
  if (isArchive(path) || !isPartOfProgram(path)) return undefined;
  return parseEntrantFileName(withoutCopySuffix(posix.basename(path)), game);
}

/**
 * The path that was meant by one like dan_mancala.py, or like dan-mancala.py.txt from an editor that hides endings.
 * Undefined for any other, and for test_mancala.py, which is what Python's test runners want a file of tests called.
 */
export function mendedPath(path: string, game: string): string | undefined {
  const nearly = new RegExp(String.raw`[-_. ]+${game}(\.\w+)(?:\.txt)?$`, "i");
  const mended = withoutCopySuffix(path).replace(nearly, `-${game}$1`);
  const name = parseMainFile(path, game) ? undefined : parseMainFile(mended, game)?.name;
  return name === undefined || /^tests?(_|$)/i.test(name) ? undefined : mended;
}

/** A misnamed file counts only where none is named rightly, since beside a main file it is a helper. */
function withMendedNames(files: Files, game: string): Files {
  if ([...files.keys()].some((path) => parseMainFile(path, game))) return files;
  const mended = new Map([...files].map(([path, bytes]) => [mendedPath(path, game) ?? path, bytes]));
  if (mended.size < files.size) throw new InputError("it has two main files of nearly one name; keep one");
  return mended;
}

function hasMainFile(files: Files, game: string): boolean {
  return [...files.keys()].some((path) => parseMainFile(path, game));
}

/** Throws an InputError if the hand-in cannot play. */
export async function packSubmission(submission: Submission, context: PackingContext): Promise<ProgramEntrant> {
  const { record, folder } = submission;
  const { game } = context;
  if (submission.fault) throw new InputError(submission.fault);
  const own = latestUploads(submission.files, context).filter(({ ownPath }) => isPartOfProgram(ownPath));
  let mains = own.filter(({ ownPath }) => parseMainFile(ownPath, game));
  const programs: { zip: OwnFile; files: Files }[] = [];
  const budget = new FileBudget("it", ENTRANT_LIMITS);
  for (const zip of own.filter(({ ownPath }) => isArchive(ownPath))) {
    const [bytes] = (await readFiles([zip], folder)).values();
    try {
      const files = unpackHandedIn(zip.ownPath, bytes, context, budget);
      // Beside a main file, a misnamed file in an archive is no rival to it.
      const named = mains.length > 0 ? files : withMendedNames(files, game);
      if (hasMainFile(named, game)) programs.push({ zip, files: named });
    } catch (error) {
      // Beside a main file, a zip that holds no program is only data.
      if (!(error instanceof InputError) || mains.length === 0) throw error;
    }
  }
  if (mains.length === 0 && programs.length === 0) mains = own.filter(({ ownPath }) => mendedPath(ownPath, game));

  const isLaterUpload = ({ zip }: { zip: OwnFile }): boolean =>
    mains.every((main) => Number(zip.uploadNumber) > Number(main.uploadNumber));
  if (mains.length > 0 && !programs.some(isLaterUpload)) {
    for (const { zip } of programs)
      context.skipped.push({ path: zip.path, reason: `another program: ${mains[0].path} counts` });
    const loose = own.filter((file) => !programs.some(({ zip }) => zip === file));
    const files = restoreNames(withMendedNames(await readFiles(loose, folder), game), game, record.system === "canvas");
    const entrant = entrantOf(files, record.system === "plain" ? posix.basename(folder ?? "") : "", game);
    if (record.system === "plain") reportStrayEntrants(loose, entrant, context);
    return entrant;
  }

  if (programs.length === 0) throw noMainFile(game);
  const [{ zip, files }, second] = programs;
  if (second) throw new InputError(`it has two programs, ${zip.ownPath} and ${second.zip.ownPath}; keep one`);
  for (const { path } of own) {
    if (path !== zip.path) context.skipped.push({ path, reason: `outside ${zip.ownPath}, which holds the program` });
  }
  const zipName = posix.basename(withoutCopySuffix(zip.ownPath)).replace(ARCHIVE_ENDING, "");
  return entrantOf(restoreNames(files, game, false), zipName, game);
}

/** A plain folder does not say whose its files are, so one that looks like another student's program is listed. */
function reportStrayEntrants(files: OwnFile[], entrant: ProgramEntrant, { game, skipped }: PackingContext): void {
  const looksLikeEntrant = new RegExp(String.raw`^(.+)[-_. ]${game}(\.\w+)?$`, "i");
  const ownName = sourcesOf(entrant).name.toLowerCase();
  for (const { path, ownPath } of files) {
    const name = looksLikeEntrant.exec(withoutCopySuffix(posix.basename(ownPath)))?.[1];
    if (name === undefined || name.toLowerCase() === ownName) continue;
    const reason = `taken as one of ${entrant.name}'s files; if it is another student's, move it out as NAME-${game}`;
    skipped.push({ path, reason });
  }
}

function unpackHandedIn(
  source: string,
  archive: Uint8Array,
  { game, exclusions }: PackingContext,
  budget?: FileBudget,
): Files {
  const files = unpackArchive(source, archive, budget);
  // Entering such a file would put the student's id in the entrant's name.
  if ([...files.keys()].some((path) => parseMainFile(path, game) && originOf(posix.basename(path)))) {
    throw new InputError("it is a course system's download: unpack it, or give it as the hand-ins");
  }
  return new Map([...files].filter(([path]) => !exclusions.reasonFor(path)));
}

export function holdsProgram(source: string, archive: Uint8Array, context: PackingContext): boolean {
  return hasMainFile(withMendedNames(unpackHandedIn(source, archive, context), context.game), context.game);
}

function noMainFile(game: string): InputError {
  return new InputError(`it has no main file, which is named ${describeFileNames(game)}`, { code: "no-main-file" });
}

/**
 * Canvas gives only the latest attempt, but a folder may hold two downloads. If the program is there twice, the latest
 * upload of each file counts. Otherwise names like book-1.txt and book-2.txt are the student's own.
 */
export function latestUploads(
  files: OwnFile[],
  { game, skipped }: PackingContext,
  isMain = (path: string): boolean => Boolean(parseMainFile(path, game) ?? mendedPath(path, game)),
): OwnFile[] {
  const uploads = files.filter(({ uploadNumber }) => uploadNumber !== undefined);
  uploads.sort((a, b) => Number(a.uploadNumber) - Number(b.uploadNumber));
  const latest = new Map(uploads.map((file) => [withoutCopySuffix(file.ownPath), file]));
  const earlier = new Set(uploads.filter((file) => latest.get(withoutCopySuffix(file.ownPath)) !== file));
  if (![...earlier].some(({ ownPath }) => isArchive(ownPath) || isMain(ownPath))) return files;
  for (const { path, ownPath } of earlier) {
    skipped.push({ path, reason: `an earlier attempt: ${latest.get(withoutCopySuffix(ownPath))?.path} counts` });
  }
  return files.filter((file) => !earlier.has(file));
}

export async function readFiles(own: OwnFile[], folder: string | undefined): Promise<Files> {
  const budget = new FileBudget("it", ENTRANT_LIMITS);
  for (const { size } of own) budget.add(size);
  const files: Files = new Map();
  for (const { path, ownPath, linksTo, read } of own) {
    if (folder !== undefined && linksTo !== undefined && !linksTo.startsWith(`${folder}/`)) {
      throw new InputError(`it holds ${quote(ownPath)}, a link that leads out of it`);
    }
    const bytes = await read();
    if (Buffer.compare(files.get(ownPath.normalize()) ?? bytes, bytes) !== 0) {
      throw new InputError(`${path} differs from another copy of that student's ${ownPath}; keep one`, {
        code: "duplicate-name",
      });
    }
    files.set(ownPath.normalize(), bytes);
  }
  return files;
}

/**
 * Takes a copy's suffix off a main file, and with `helpersToo` off the others, so that imports find them. A name stays
 * if the shorter one is not free, or if the program mentions it.
 */
export function restoreNames(files: Files, game: string, helpersToo: boolean): Files {
  const shortened = [...files.keys()].map(withoutCopySuffix);
  const isMentioned = (path: string): boolean =>
    [...files.values()].some((bytes) =>
      Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes(posix.parse(path).name),
    );
  return new Map(
    [...files].map(([path, bytes], i) => {
      const short = shortened[i];
      if (short === path) return [path, bytes];
      const isFree = shortened.indexOf(short) === shortened.lastIndexOf(short);
      if (!parseMainFile(path, game)) return [helpersToo && isFree && !isMentioned(path) ? short : path, bytes];
      if (!isFree) throw new InputError(`it has two copies of ${short}, one of them ${path}; keep one`);
      return [short, bytes];
    }),
  );
}

/** A `containerName` like NAME-GAME names the entrant. Any other may be the student's, so the main file's is used. */
function entrantOf(files: Files, containerName: string, game: string): ProgramEntrant {
  if (!hasMainFile(files, game)) throw noMainFile(game);
  if (isEntrantFolderName(containerName, game)) return folderEntrant(containerName, files);
  const main = findMainFile("it", { name: "", game, kind: "archive" }, files);
  if (files.size === 1) return handedInEntrant(posix.basename(main), files.get(main) as Uint8Array);
  return folderEntrant(`${parseMainFile(main, game)?.name}-${game}`, files);
}

/** Finds and packs hand-ins that have a course's own file name, for a whole class or for one student. */
import { readdir, stat } from "node:fs/promises";
import { basename, dirname, extname, join, parse, posix, resolve } from "node:path";
import { InputError } from "../../common/errors.js";
import { commonFolder, ENTRANT_LIMITS, isPartOfProgram, unpackArchive } from "../entrants/archive.js";
import { isBuiltIn } from "../entrants/built-in-spec.js";
import { readEntrantFor } from "../entrants/entrant-for-game.js";
import { type Entrant, isEntrantFolderName, type ProgramEntrant, readProgram } from "../entrants/entrant.js";
import { parseEntrantFileName } from "../entrants/file-names.js";
import { FileBudget, type Files } from "../entrants/zip.js";
import { originOf } from "../intake/course-systems.js";
import { type DownloadFile, listDownload } from "../intake/download.js";
import type { HandIn } from "../intake/entrant-names.js";
import { Exclusions } from "../intake/exclusions.js";
import { isArchive, latestUploads, type PackingContext, readFiles, restoreNames } from "../intake/pack-submission.js";
import type { OwnFile, Submission } from "../intake/submissions.js";
import type { Course } from "./course.js";

const SOURCE_FILE = /\.(py|ipynb|java|jar|c|cc|cpp|cxx|h|hh|hpp|hxx|ss|scm|sls|m?ts|[mc]?js|json)$/i;

/** Each folder or archive at the top is one student's, and is named after their login. So is a main file there. */
export function findLoginSubmissions(files: DownloadFile[], course: Course, { skipped }: PackingContext): Submission[] {
  const mayPlay = ({ path }: DownloadFile): boolean =>
    isPartOfProgram(path) && (course.isMain(path) || isArchive(path));
  const programs = files.filter(mayPlay).map(({ path }) => path);
  // Zipping the class's folder wraps one more around the students' own.
  const shared = programs.length > 1 ? commonFolder(programs.sort()) : "";
  const holdsMain = programs.some(
    (path) => course.hasFixedName && course.isMain(path) && `${posix.dirname(path)}/` === shared,
  );
  const top = holdsMain || !files.every(({ path }) => path.startsWith(shared) || !path.includes("/")) ? "" : shared;

  const submissions = new Map<string, Submission>();
  for (const file of files) {
    const [name, ...rest] = (file.path.startsWith(top) ? file.path.slice(top.length) : file.path).split("/");
    if (rest.length === 0 && !mayPlay(file)) {
      skipped.push({ path: file.path, reason: "not in a student's folder" });
      continue;
    }
    const folder = rest.length > 0 ? top + name : undefined;
    const path = folder ?? file.path;
    const students = [{ id: folder ? name : name.replace(/(\.tar)?\.\w+$/i, "") }];
    const submission: Submission = submissions.get(path) ?? {
      record: { system: "plain", path, students, late: null },
      files: [],
      folder,
    };
    submission.files.push({ ...file, ownPath: rest.join("/") || name });
    submissions.set(path, submission);
  }
  return [...submissions.values()];
}

/** Throws an InputError if the hand-in cannot play. */
export async function packForCourse(
  submission: Submission,
  course: Course,
  context: PackingContext,
): Promise<ProgramEntrant> {
  const { record, folder, fault } = submission;
  if (fault) throw new InputError(fault);
  const isMain = (path: string): boolean => course.isMain(path);
  const own = latestUploads(submission.files, context, isMain).filter(({ ownPath }) => isPartOfProgram(ownPath));
  const mains = own.filter(({ ownPath }) => isMain(ownPath));
  const couldCount = (zip: OwnFile): boolean =>
    mains.every((main) => Number(zip.uploadNumber) > Number(main.uploadNumber));
  const budget = new FileBudget("it", ENTRANT_LIMITS);
  const programs: { zip: OwnFile; files: Files }[] = [];
  for (const zip of own.filter((file) => isArchive(file.ownPath) && couldCount(file))) {
    const [bytes] = (await readFiles([zip], folder)).values();
    try {
      const files = [...unpackArchive(zip.ownPath, bytes, budget)].filter(
        ([path]) => !context.exclusions.reasonFor(path),
      );
      if (files.some(([path]) => isMain(path))) programs.push({ zip, files: new Map(files) });
    } catch (error) {
      // Beside a main file, a zip that cannot be read is only data.
      if (!(error instanceof InputError) || mains.length === 0) throw error;
    }
  }
  const [zipped, second] = [programs.at(0), programs.at(1)];
  if (zipped && second)
    throw new InputError(`it has two programs, ${zipped.zip.ownPath} and ${second.zip.ownPath}; keep one`);
  for (const { path } of own) {
    if (zipped && path !== zipped.zip.path)
      context.skipped.push({ path, reason: `outside ${zipped.zip.ownPath}, which holds the program` });
  }
  const files = zipped?.files ?? restoreNames(await readFiles(own, folder), course.game, record.system === "canvas");
  return course.layOver(files, course.findMain([...files.keys()]), (path) =>
    context.skipped.push({ path: record.path, reason: `only its ${path}, since the course's own file counts` }),
  );
}

/** Such a name identifies a student, so it is never public. */
export function namedBySubmitter({ record, entrant }: HandIn): HandIn {
  const { system, group, students, key, path } = record;
  const { id, fullName } = students.at(0) ?? {};
  const name = group ?? (system === "blackboard" ? id : fullName) ?? id ?? key ?? path;
  return { record, entrant: { ...entrant, name: name.normalize().replace(/\p{Cc}/gu, " ") } };
}

/** Whether a folder or a zip is one student's, with the main file at its top. */
export async function isOneHandIn(path: string, course: Course): Promise<boolean> {
  const paths = (await listDownload(path)).files.map((file) => file.path).filter(isPartOfProgram);
  const wrapper = isArchive(path) ? commonFolder(paths.sort()) : "";
  const isAtTop = (each: string): boolean =>
    [".", posix.dirname(course.main)].includes(posix.dirname(each.slice(wrapper.length)));
  const mains = paths.filter((each) => course.isMain(each) && isAtTop(each) && !originOf(each));
  return course.hasFixedName ? mains.length > 0 : mains.length === 1;
}

/**
 * Reads a player that the user names. A built-in, or a program that is named like an entrant, plays as it is. Anything
 * else is a hand-in: a folder, an archive, or a file of any name with the sources beside it.
 */
export async function readPlayer(
  { game, course }: { game: string; course?: Course },
  player: string,
): Promise<Entrant> {
  const info = isBuiltIn(player) ? undefined : await stat(player).catch(() => undefined);
  if (!course || !info) return readEntrantFor(game, player);
  const fileName = basename(resolve(player));
  const isEntrant = info.isDirectory()
    ? isEntrantFolderName(fileName, course.game)
    : parseEntrantFileName(fileName, course.game);
  if (isEntrant && !(course.main.includes(course.game) && course.isMain(fileName))) return readEntrantFor(game, player);
  try {
    if (info.isDirectory()) return { ...(await packFolder(player, course)), name: fileName };
    const name = parse(fileName).name;
    if (!isArchive(fileName)) return { ...course.layOver(await readWithHelpers(player), fileName), name };
    const files = unpackArchive(fileName, await readProgram(player, info.size));
    return { ...course.layOver(files, course.findMain([...files.keys()])), name };
  } catch (error) {
    throw error instanceof InputError ? new InputError(`${player}: ${error.message}`, { code: error.code }) : error;
  }
}

async function packFolder(path: string, course: Course): Promise<ProgramEntrant> {
  const files = (await listDownload(path)).files
    .filter((file) => isPartOfProgram(file.path))
    .map((file) => ({ ...file, ownPath: file.path }));
  const link = files.find(({ linksTo }) => linksTo?.startsWith("../"));
  if (link) throw new InputError(`it holds ${link.path}, a link that leads out of it`);
  const context = { game: course.game, exclusions: new Exclusions([]), skipped: [] };
  return packForCourse({ record: { system: "plain", path, students: [], late: null }, files }, course, context);
}

async function readWithHelpers(file: string): Promise<Files> {
  const entries = await readdir(dirname(file), { withFileTypes: true });
  const helpers = entries.filter(
    (entry) => entry.isFile() && isPartOfProgram(entry.name) && SOURCE_FILE.test(extname(entry.name)),
  );
  const budget = new FileBudget("its folder", ENTRANT_LIMITS);
  const files: Files = new Map();
  for (const name of new Set([basename(file), ...helpers.map((entry) => entry.name)])) {
    const path = join(dirname(file), name);
    const { size } = await stat(path);
    budget.add(size);
    files.set(name, await readProgram(path, size));
  }
  return files;
}

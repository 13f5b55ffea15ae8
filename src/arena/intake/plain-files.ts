/** Finds the hand-ins among files that no course system has named. */
import { posix } from "node:path";
import { InputError } from "../../common/errors.js";
import { isEntrantFolderName, type ProgramEntrant } from "../entrants/entrant.js";
import { describeFileNames, ENDINGS, parseEntrantFileName } from "../entrants/file-names.js";
import { withoutCopySuffix } from "./course-systems.js";
import type { DownloadFile } from "./download.js";
import { Exclusions } from "./exclusions.js";
import {
  holdsProgram,
  isArchive,
  mendedPath,
  type PackingContext,
  packSubmission,
  parseMainFile,
} from "./pack-submission.js";
import type { Submission } from "./submissions.js";

export async function findPlainSubmissions(files: DownloadFile[], context: PackingContext): Promise<Submission[]> {
  const programs = new Set<DownloadFile>();
  for (const file of files) if (await mayBeProgram(file, context)) programs.add(file);
  // A notebook beside its exported copy is not a second hand-in.
  const allPaths = new Set(files.map(({ path }) => path));
  for (const file of programs) {
    if (/\.ipynb$/i.test(file.path) && allPaths.has(file.path.replace(/\.ipynb$/i, ".py"))) programs.delete(file);
  }
  const misnamed = findMisnamed(files, context.game);

  const submissions: Submission[] = [];
  // The loop appends each subfolder that is not one hand-in.
  const folders: [string, DownloadFile[]][] = [["", files]];
  for (const [prefix, contents] of folders) {
    const subfolders = new Map<string, DownloadFile[]>();
    for (const file of contents) {
      const [name, ...rest] = file.path.slice(prefix.length).split("/");
      if (rest.length > 0 && !subfolders.has(name)) subfolders.set(name, []);
      if (rest.length > 0) subfolders.get(name)?.push(file);
      else if (programs.has(file) || misnamed.has(file)) submissions.push(loneFile(file));
      else context.skipped.push({ path: file.path, reason: whyNotEntered(name, context.game) });
    }
    for (const [name, inside] of subfolders) {
      const folder = prefix + name;
      const named = inside.filter((file) => programs.has(file)).map(({ path }) => path);
      const mains = named.length > 0 ? named : inside.flatMap((file) => misnamed.get(file) ?? []);
      const paths = mains.map((path) => path.slice(folder.length + 1));
      if (!isOneHandIn(name, paths, inside.length, context.game)) folders.push([`${folder}/`, inside]);
      else {
        const own = inside.map((file) => ({ ...file, ownPath: file.path.slice(folder.length + 1) }));
        submissions.push({ record: plainRecord(folder), files: own, folder });
      }
    }
  }
  return submissions;
}

/** The path that each misnamed main file stands for. One whose NAME a rightly named file has is not among them. */
function findMisnamed(files: DownloadFile[], game: string): Map<DownloadFile, string> {
  const nameOf = (path: string): string | undefined => parseMainFile(path, game)?.name.toLowerCase();
  const taken = new Set(files.map(({ path }) => nameOf(path)));
  return new Map(
    files.flatMap((file) => {
      const path = mendedPath(file.path, game);
      return path === undefined || taken.has(nameOf(path)) ? [] : [[file, path] as const];
    }),
  );
}

export function loneFile(file: DownloadFile): Submission {
  return { record: plainRecord(file.path), files: [{ ...file, ownPath: posix.basename(file.path) }] };
}

/** The entrant that a class's run would make of this one file. Throws an InputError if the run would leave it out. */
export function packLoneFile(fileName: string, contents: Uint8Array, game: string): Promise<ProgramEntrant> {
  const file = { path: fileName, size: contents.length, read: () => Promise.resolve(contents) };
  return packSubmission(loneFile(file), { game, exclusions: new Exclusions([]), skipped: [] });
}

function plainRecord(path: string): Submission["record"] {
  return { system: "plain", path, students: [], late: null };
}

/** A zip that cannot be read counts, so that it is reported as a hand-in that was left out. */
async function mayBeProgram({ path, read }: DownloadFile, context: PackingContext): Promise<boolean> {
  const { game } = context;
  const name = posix.basename(path);
  if (!isArchive(name) || name.startsWith(".")) return parseMainFile(name, game) !== undefined;
  if (parseEntrantFileName(withoutCopySuffix(name), game)) return true;
  try {
    return holdsProgram(name, await read(), context);
  } catch (error) {
    if (error instanceof InputError) return true;
    throw error;
  }
}

/** `programs` are the paths, from the folder, of its main files and of the zips that hold one. */
function isOneHandIn(folderName: string, programs: string[], fileCount: number, game: string): boolean {
  const mains = programs.flatMap((path) => parseMainFile(path, game) ?? []);
  const isNamedAsEntrant = (name: string): boolean => isEntrantFolderName(name, game);
  if (isNamedAsEntrant(folderName)) {
    const ownName = parseEntrantFileName(`${folderName}.zip`, game)?.name.toLowerCase();
    return programs.length <= 1 || mains.some(({ name }) => name.toLowerCase() === ownName);
  }
  if (mains.length < programs.length || fileCount === 1) return false;
  if (programs.some((path) => path.split("/").slice(0, -1).some(isNamedAsEntrant))) return false;
  // A source and its executable, or its notebook, are one program.
  const sources = mains.filter(({ kind }, i) => kind !== "executable" && !/\.ipynb$/i.test(programs[i]));
  return mains.length === 1 || (mains.length === 2 && sources.length === 1 && mains[0].name === mains[1].name);
}

export function whyNotEntered(name: string, game: string): string {
  if (name.startsWith(".")) return "a hidden file";
  const otherGame = parseEntrantFileName(withoutCopySuffix(name))?.game ?? game;
  if (otherGame !== game) return `not named NAME-${game}: it is an entrant for ${otherGame}`;
  if (/\.ipynb$/i.test(name) && parseMainFile(name, game)) return "a notebook: the .py file of that name counts";
  if (isArchive(name)) return `an archive with no file named NAME-${game} in it`;
  if (/\.(gz|bz2|xz|7z|rar)$/i.test(name)) return "an archive: unpack it if it holds an entrant";
  const mentionsGame = name.toLowerCase().includes(game);
  if (/^teams?\b/i.test(name) && !mentionsGame) return "not teams.csv at the top of the folder; see --teams";
  const [, stem = "", ending = ""] = /^(.+)\.(\w+)$/.exec(name.toLowerCase()) ?? [];
  const suffix = `-${game}`;
  if (stem.endsWith(suffix) && stem !== suffix) {
    if (["scm", "sls", "sps", "rkt"].includes(ending)) return "nearly an entrant: a Scheme file's name ends in .ss";
    return `nearly an entrant: the name is ${describeFileNames(game)}`;
  }
  if (mentionsGame || /\.(ss|scm)$/i.test(name)) {
    const rightEnding = ENDINGS.includes(`.${ending}`) ? ending : "ss";
    return `nearly an entrant: the name must be exactly like NAME${suffix}.${rightEnding}`;
  }
  return `not named NAME${suffix}`;
}

/**
 * An entrant of several files is one zip that depends only on their paths and contents. So one hash names it, whether
 * it came as a folder or as a zip, and whenever it was saved.
 */
import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { join, posix, sep } from "node:path";
import { zipSync } from "fflate";
import { InputError, quote } from "../../common/errors.js";
import { describeFileNames, type EntrantFileName, parseEntrantFileName } from "./file-names.js";
import { readTar } from "./tar.js";
import { FileBudget, type FileLimits, type Files, readZip } from "./zip.js";
import type { Overlay } from "../languages/language.js";

export const ENTRANT_LIMITS: FileLimits = { files: 2000, bytes: 64 * 2 ** 20 };
const MAX_PART_BYTES = 255;
const MAX_PATH_BYTES = 1024;

/** What editors, version control and package managers leave in a folder. */
const CLUTTER = /^(\..*|__MACOSX|__pycache__|node_modules|venv|Thumbs\.db|desktop\.ini)$/i;

/** Marks a hand-in with a course's adapter laid over it. It is hidden, so packing drops any that a student has made. */
export const OVERLAY_FILE = ".abax-course.json";

export function isPartOfProgram(path: string): boolean {
  return !path.split("/").some((part) => CLUTTER.test(part));
}

/** `source` is the archive's name, whose ending says whether it is a zip. Several archives may share a `budget`. */
export function unpackArchive(
  source: string,
  archive: Uint8Array,
  budget = new FileBudget(source, ENTRANT_LIMITS),
  isWanted = isPartOfProgram,
): Files {
  const files = (/\.zip$/i.test(source) ? readZip : readTar)(source, archive, budget, isWanted);
  checkPaths(source, files);
  return files;
}

/** A folder that wraps all the files is dropped, as zipping a folder adds one. */
export function packArchive(program: Files, overlay?: Overlay): Uint8Array {
  const files = new Map([...program].filter(([path]) => isPartOfProgram(path)));
  if (overlay) files.set(OVERLAY_FILE, Buffer.from(JSON.stringify(overlay)));
  const paths = [...files.keys()].sort();
  const wrapper = commonFolder(paths);
  // A zip's times are local, so this one gives the same bytes in every time zone.
  const options = { level: 0, mtime: new Date(2000, 0, 1) } as const;
  return zipSync(
    Object.fromEntries(paths.map((path) => [path.slice(wrapper.length), files.get(path) as Uint8Array])),
    options,
  );
}

/** With its final slash, or empty. */
export function commonFolder(sortedPaths: string[]): string {
  const last = sortedPaths.at(-1) ?? "";
  let folder = "";
  for (const part of (sortedPaths[0] ?? "").split("/").slice(0, -1)) {
    if (!last.startsWith(`${folder}${part}/`)) break;
    folder += `${part}/`;
  }
  return folder;
}

/** Every path must be possible to write, or the entrant could stop the run. */
export function checkPaths(source: string, files: Files): void {
  for (const path of files.keys()) {
    const parts = path.split("/");
    const tooLong =
      Buffer.byteLength(path) > MAX_PATH_BYTES || parts.some((part) => Buffer.byteLength(part) > MAX_PART_BYTES);
    if (path === "" || tooLong || /\p{Cc}/u.test(path))
      throw new InputError(`${source} holds ${quote(path)}, which cannot be a file's name`);
    const clash = parts.map((_, i) => parts.slice(0, i).join("/")).find((folder) => files.has(folder));
    if (clash) throw new InputError(`${source} holds ${quote(clash)} both as a file and as a folder`);
  }
}

/** Links are followed while they stay inside the folder. */
export async function readProgramFolder(folder: string): Promise<Files> {
  const root = await realpath(folder);
  const budget = new FileBudget(folder, ENTRANT_LIMITS);
  const files: Files = new Map();
  // The loop appends each subfolder.
  const folders = [""];
  for (const parent of folders) {
    for (const entry of await readdir(join(root, parent), { withFileTypes: true })) {
      const path = posix.join(parent, entry.name);
      if (!isPartOfProgram(entry.name)) continue;
      const target = await realpath(join(root, path)).catch(() => "");
      if (!target.startsWith(root + sep))
        throw new InputError(`${folder} holds ${quote(path)}, a link that leads out of it`);
      const info = await stat(target);
      budget.add(info.isFile() ? info.size : 0);
      if (entry.isDirectory()) folders.push(path);
      else if (info.isFile()) files.set(path.normalize(), await readFile(target));
      else throw new InputError(`${folder} holds ${quote(path)}, which is not an ordinary file or folder`);
    }
  }
  return files;
}

/**
 * The file that the referee runs: one that is named like an entrant. Of several, one with the archive's own name comes
 * first, then the one nearest the top, then a source before an executable or a notebook of the same program.
 */
export function findMainFile(source: string, archive: EntrantFileName, files: Files): string {
  const candidates = [...files.keys()].flatMap((path) => {
    const parsed = parseEntrantFileName(posix.basename(path), archive.game);
    if (!parsed || parsed.kind === "archive") return [];
    const otherName = parsed.name.toLowerCase() !== archive.name.toLowerCase();
    return [
      {
        path,
        order: [
          Number(otherName),
          path.split("/").length,
          Number(parsed.kind === "executable" || /\.ipynb$/i.test(path)),
        ],
      },
    ];
  });
  const compare = (a: { order: number[] }, b: { order: number[] }): number =>
    a.order.map((value, i) => value - b.order[i]).find((difference) => difference !== 0) ?? 0;
  const [best, second] = candidates.sort(compare);
  if (!best) throw new InputError(`${source} has no main file, which is named ${describeFileNames(archive.game)}`);
  if (second && compare(best, second) === 0) {
    throw new InputError(`${source} has two main files, ${best.path} and ${second.path}; keep one`);
  }
  return best.path;
}

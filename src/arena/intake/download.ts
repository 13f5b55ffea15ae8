/** Lists the files of a hand-in folder, or of a zip of one. */
import { existsSync } from "node:fs";
import { readdir, readFile, realpath, stat } from "node:fs/promises";
import { dirname, join, posix, relative, sep } from "node:path";
import { InputError } from "../../common/errors.js";
import { formatCount } from "../../common/format.js";
import { readProgram } from "../entrants/entrant.js";
import { FileBudget, type FileLimits, readZip } from "../entrants/zip.js";
import { LOCK_FILE } from "../store/lock.js";

export interface SkippedFile {
  /** From the hand-in folder. */
  path: string;
  reason: string;
  /** Set for a hand-in that cannot play, as opposed to a file that is no hand-in. */
  leftOut?: true;
}

export interface DownloadFile {
  /** From the hand-in folder, with `/` between the parts. */
  path: string;
  size: number;
  /** For a link, its target's path from the hand-in folder. */
  linksTo?: string;
  read: () => Promise<Uint8Array>;
}

export interface Download {
  /** Those nearest the top come first, and then in order of name. */
  files: DownloadFile[];
  skipped: SkippedFile[];
}

/** A zip is unpacked in memory. A folder has only the limit on files. */
const DOWNLOAD_LIMITS: FileLimits = { files: 100_000, bytes: 2 ** 30 };

export async function listDownload(path: string): Promise<Download> {
  const info = await stat(path);
  if (info.isDirectory()) return listFolder(path);
  if (!/\.zip$/i.test(path)) throw new InputError(`${path} is not a folder or a zip of hand-ins`);
  if (info.size > DOWNLOAD_LIMITS.bytes) {
    throw new InputError(`${path} is over the limit of 1 GiB for a zip; unpack it`, { code: "too-large" });
  }
  return listZip(path, await readFile(path));
}

/** What the sandbox must hide. It can hide only folders, so for a zip that is the folder that holds it. */
export async function foldersOfDownload(path: string | undefined): Promise<string[]> {
  if (path === undefined) return [];
  return (await stat(path)).isDirectory() ? [path] : [dirname(await realpath(path))];
}

function listZip(source: string, zip: Uint8Array): Download {
  const reasons = new Map<string, string>();
  const contents = readZip(source, zip, new FileBudget(source, DOWNLOAD_LIMITS), (path) => {
    const folders = path.split("/").slice(0, -1);
    const at = folders.findIndex(whyNotSearched);
    if (at >= 0) reasons.set(folders.slice(0, at + 1).join("/"), whyNotSearched(folders[at]) as string);
    return at < 0;
  });
  const files = [...contents].map(([path, bytes]) => ({
    path,
    size: bytes.length,
    read: () => Promise.resolve(bytes),
  }));
  const depth = (path: string): number => path.split("/").length;
  files.sort((a, b) => depth(a.path) - depth(b.path) || (a.path < b.path ? -1 : 1));
  return { files, skipped: [...reasons].map(([path, reason]) => ({ path, reason })) };
}

async function listFolder(folder: string): Promise<Download> {
  const root = await realpath(folder);
  const download: Download = { files: [], skipped: [] };
  // The loop appends each subfolder that is to be searched.
  const folders = [""];
  let entriesSeen = 0;
  for (const parent of folders) {
    const entries = await readdir(join(root, parent), { withFileTypes: true });
    entriesSeen += entries.length;
    if (entriesSeen > DOWNLOAD_LIMITS.files) {
      throw new InputError(`${folder} is over the limit of ${formatCount(DOWNLOAD_LIMITS.files)} files and folders`);
    }
    for (const entry of entries.sort((a, b) => (a.name < b.name ? -1 : 1))) {
      const path = posix.join(parent, entry.name);
      const realPath = join(root, path);
      const skip = (reason: string): unknown => download.skipped.push({ path, reason });
      if (entry.isDirectory()) {
        const reason = existsSync(join(realPath, LOCK_FILE)) ? "a tournament's folder" : whyNotSearched(entry.name);
        if (reason) skip(reason);
        else folders.push(path);
        continue;
      }
      const target = await stat(realPath).catch(() => undefined);
      if (!target) skip("it cannot be opened, or is a link to nothing");
      else if (target.isDirectory()) skip("a link to a folder, which is not followed");
      else if (!target.isFile()) skip("not an ordinary file");
      else {
        const { size } = target;
        const linksTo = entry.isSymbolicLink() ? relative(root, await realpath(realPath)) : undefined;
        const read = (): Promise<Uint8Array> => readProgram(realPath, size);
        download.files.push({ path, size, linksTo: linksTo?.replaceAll(sep, "/"), read });
      }
    }
  }
  return download;
}

function whyNotSearched(name: string): string | undefined {
  if (name === "__MACOSX") return "a folder of file attributes that macOS puts in a zip";
  if (name.startsWith(".")) return "a hidden folder";
  return name === "node_modules" ? "a folder of libraries" : undefined;
}

/** For the small files in which a course system describes the hand-ins. */
export async function textOf(file: DownloadFile): Promise<string> {
  return new TextDecoder().decode(await file.read());
}

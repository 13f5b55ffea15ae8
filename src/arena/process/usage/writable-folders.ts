/** The limit on what an entrant writes. The referee measures it, so it holds with any bubblewrap, and with none. */
import { lstatSync, readdirSync, statfsSync } from "node:fs";
import { join } from "node:path";
import { cpuSeconds } from "../../../common/cpu-clock.js";
import { HAS_PROCFS } from "./procfs.js";

const MAX_MEBIBYTES = 64;
/** An empty file takes none of those, but still takes memory. */
const MAX_FILES = 10_000;
/** A folder in memory gives each file whole pages. */
const PAGE_BYTES = HAS_PROCFS ? statfsSync("/proc").bsize : 4096;
/** Listing many files is slow, so each measurement is followed by a rest that is this many times as long. */
const REST_FACTOR = 20;

interface Contents {
  bytes: number;
  files: number;
}

export interface WritableFolder {
  /** As the entrant sees it. */
  path: string;
  most: Contents;
}

/** The limit is on top of the files that the folder starts with, whose sizes are given. */
export function writableFolder(path: string, sizes: number[] = []): WritableFolder {
  const bytes = sizes.reduce((sum, size) => sum + inWholePages(size), MAX_MEBIBYTES * 2 ** 20);
  return { path, most: { bytes, files: sizes.length + MAX_FILES } };
}

export class FolderWatch {
  #restUntil = 0;

  /** `sandboxInit` gives the first process of the entrant's sandbox, if it has a sandbox. */
  constructor(
    private readonly folders: WritableFolder[],
    private readonly sandboxInit?: () => number | undefined,
  ) {}

  /** How the entrant has passed the limit, if it has. */
  findExcess(): string | undefined {
    if (performance.now() < this.#restUntil) return undefined;
    const before = cpuSeconds();
    for (const folder of this.folders) {
      const { bytes, files } = this.#measure(folder);
      if (bytes > folder.most.bytes) return `it wrote more than ${MAX_MEBIBYTES} MiB of files`;
      if (files > folder.most.files) return `it made more than ${MAX_FILES} files`;
    }
    // In wall time, a busy machine would make the rest so long that the limit went unwatched.
    this.#restUntil = performance.now() + REST_FACTOR * 1000 * (cpuSeconds() - before);
    return undefined;
  }

  #measure(folder: WritableFolder): Contents {
    if (!this.sandboxInit) return addUpFiles(folder);
    const init = this.sandboxInit();
    // There each folder is a file system of its own, whose totals include the files that are deleted but still open.
    const totals = init === undefined ? undefined : unlessMissing(() => statfsSync(`/proc/${init}/root${folder.path}`));
    if (!totals) return { bytes: 0, files: 0 };
    return { bytes: (totals.blocks - totals.bfree) * totals.bsize, files: totals.files - totals.ffree };
  }
}

function addUpFiles({ path, most }: WritableFolder): Contents {
  const paths = [path];
  let bytes = 0;
  // Paths that are added to the list are visited by this loop too.
  for (const next of paths) {
    if (paths.length > most.files) break;
    const stat = unlessMissing(() => lstatSync(next));
    if (stat?.isFile()) bytes += inWholePages(stat.size);
    if (!stat?.isDirectory()) continue;
    for (const name of unlessMissing(() => readdirSync(next)) ?? []) paths.push(join(next, name));
  }
  return { bytes, files: paths.length };
}

function inWholePages(bytes: number): number {
  return Math.ceil(bytes / PAGE_BYTES) * PAGE_BYTES;
}

/** The entrant may end, or change its files, while we look. Nothing that it does to them may stop the run. */
function unlessMissing<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

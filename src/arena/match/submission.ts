/** One student's hand-in, as an autograder gets it. */
import { readdir, stat } from "node:fs/promises";
import { basename, join, resolve } from "node:path";
import { InputError, quote } from "../../common/errors.js";
import { findGame } from "../../games/internal.js";
import { readProgramFolder } from "../entrants/archive.js";
import { readEntrantFor } from "../entrants/entrant-for-game.js";
import { type Entrant, folderEntrant, isEntrantFolderName, readEntrant } from "../entrants/entrant.js";
import { describeFileNames, parseEntrantFileName } from "../entrants/file-names.js";

const MAX_NAMES_SHOWN = 10;

/** Like `readEntrantFor`, but `path` may also be a folder of any name that holds one entrant and its helper files. */
export async function readSubmission(game: string | undefined, path: string): Promise<Entrant> {
  const { id } = findGame(game);
  const info = await stat(path).catch(() => undefined);
  if (!info?.isDirectory() || isEntrantFolderName(basename(resolve(path)), id)) return readEntrantFor(game, path);

  const entries = (await readdir(path, { withFileTypes: true })).filter(({ name }) => !name.startsWith("."));
  const candidates = entries.flatMap((entry) => {
    const parsed = parseEntrantFileName(entry.name, id);
    return parsed ? [{ entry, parsed }] : [];
  });
  if (candidates.length === 0) {
    const found = entries.length === 0 ? "it is empty" : `it has ${listNames(entries)}`;
    throw new InputError(`the hand-in needs a file named ${describeFileNames(id)}, but ${found}`);
  }
  if (candidates.length > 1) {
    throw new InputError(
      `the hand-in has several programs: ${listNames(candidates.map(({ entry }) => entry))}. Hand in one`,
    );
  }
  const [{ entry, parsed }] = candidates;
  const hasHelpers = entries.length > 1 && entry.isFile() && parsed.kind !== "archive";
  if (!hasHelpers) return readEntrant(join(path, entry.name));
  return folderEntrant(`${parsed.name}-${parsed.game}`, await readProgramFolder(path));
}

function listNames(entries: readonly { name: string }[]): string {
  const names = entries.map(({ name }) => quote(name)).sort();
  return names.slice(0, MAX_NAMES_SHOWN).join(", ") + (names.length > MAX_NAMES_SHOWN ? " and more" : "");
}

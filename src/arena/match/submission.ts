/** One student's hand-in, as an autograder gets it. */
import { stat } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { InputError, quote } from "../../common/errors.js";
import { findGame } from "../../games/internal.js";
import { isPartOfProgram } from "../entrants/archive.js";
import { readEntrantFor } from "../entrants/entrant-for-game.js";
import { type Entrant, isEntrantFolderName } from "../entrants/entrant.js";
import { listDownload } from "../intake/download.js";
import { Exclusions } from "../intake/exclusions.js";
import { packSubmission } from "../intake/pack-submission.js";

const MAX_NAMES_SHOWN = 10;

/** Like `readEntrantFor`, but `path` may also be a folder of any name. That is read as it would be in a class's download. */
export async function readSubmission(game: string, path: string): Promise<Entrant> {
  const { id } = findGame(game);
  const info = await stat(path).catch(() => undefined);
  if (!info?.isDirectory() || isEntrantFolderName(basename(resolve(path)), id)) return readEntrantFor(game, path);

  const files = (await listDownload(path)).files.filter((file) => isPartOfProgram(file.path));
  const link = files.find(({ linksTo }) => linksTo?.startsWith("../"));
  if (link) throw new InputError(`it holds ${quote(link.path)}, a link that leads out of it`);
  try {
    return await packSubmission(
      {
        record: { system: "gradescope", path, students: [], late: null },
        files: files.map((file) => ({ ...file, ownPath: file.path })),
      },
      { game: id, exclusions: new Exclusions([]), skipped: [] },
    );
  } catch (error) {
    if (!(error instanceof InputError) || error.code !== "no-main-file") throw error;
    const names = files.slice(0, MAX_NAMES_SHOWN).map((file) => quote(file.path));
    const more = files.length > MAX_NAMES_SHOWN ? " and more" : "";
    throw new InputError(
      `${error.message}; ${files.length === 0 ? "it is empty" : `it has ${names.join(", ")}${more}`}`,
    );
  }
}

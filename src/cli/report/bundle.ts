import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { sourceFolder, zip } from "../../report/archive.js";
import { lastNameOf } from "../../report/author.js";
import { renderCover } from "../../report/cover.js";
import { prepareFolder, writeOutput } from "../files.js";
import { runStudy, type Study } from "../maxsum/study.js";
import { authorOf, type ReportOptions } from "./options.js";
import { BOARD_REPORT, boardReport, printFiles, SUMS_REPORT, sumsReport } from "./reports.js";

export interface BundleOptions extends ReportOptions {
  name: string;
}

/** The study's own files would clutter the user's folder. */
async function studyWithoutFiles(): Promise<Study> {
  const scratch = await mkdtemp(join(tmpdir(), "abax-study-"));
  try {
    return await runStudy(scratch);
  } finally {
    await rm(scratch, { recursive: true, force: true });
  }
}

export async function bundle(options: BundleOptions): Promise<void> {
  const author = authorOf(options);
  const last = lastNameOf(options.name);
  const cover = await renderCover(author);
  prepareFolder(options.out);

  const archive = zip({
    "cover-sheet.pdf": cover,
    [`MaxSubSum${last}.zip`]: zip({
      [SUMS_REPORT]: await sumsReport(author, await studyWithoutFiles()),
      ...(await sourceFolder("cli/report/sums-main.js")),
    }),
    [`BoardGame${last}.zip`]: zip({
      [BOARD_REPORT]: await boardReport(author, options.seed),
      ...(await sourceFolder("cli/report/board-main.js")),
    }),
  });
  printFiles(options, [await writeOutput(join(options.out, `Program2${last}.zip`), archive)]);
}

import { join } from "node:path";
import type { Author } from "../../report/author.js";
import { checkBoard } from "../../report/board-checks.js";
import { measureBoard } from "../../report/board-growth.js";
import { renderBoardReport } from "../../report/board-report.js";
import { readMachine } from "../../report/machine.js";
import { renderSumsReport } from "../../report/sums-report.js";
import type { DemoSection } from "../demo-section.js";
import { prepareFolder, writeOutput } from "../files.js";
import { runStudy, type Study } from "../maxsum/study.js";
import { printResult, warn } from "../output.js";
import { authorOf, type ReportOptions } from "./options.js";

export const SUMS_REPORT = "maxsum-report.pdf";
export const BOARD_REPORT = "board-report.pdf";

export async function sumsReport(author: Author, study: Study): Promise<Uint8Array> {
  return renderSumsReport(author, await readMachine(), study);
}

export async function boardReport(author: Author, seed: number): Promise<Uint8Array> {
  const checks = checkBoard(seed);
  for (const { what, failures } of checks) if (failures > 0) warn(`a check failed, and the report says so: ${what}`);
  return renderBoardReport(author, await readMachine(), { seed, checks, growth: measureBoard(seed) });
}

/** The demo's sums report shows the study that the demo has printed. */
export async function reportsDemo(options: ReportOptions, study: Study): Promise<DemoSection> {
  const author = authorOf(options);
  const files = [
    await writeOutput(join(options.out, SUMS_REPORT), await sumsReport(author, study)),
    await writeOutput(join(options.out, BOARD_REPORT), await boardReport(author, options.seed)),
  ];
  const text = `Wrote ${files.join(" and ")}.\nFor an archive to hand in, run: abax bundle --name "First Last"`;
  return { text, data: { files }, files };
}

export function printFiles(options: ReportOptions, files: string[]): void {
  printResult(options, { files }, () => files.map((file) => `Wrote ${file}`).join("\n"));
}

export async function report(subject: "sums" | "board", options: ReportOptions): Promise<void> {
  const author = authorOf(options);
  prepareFolder(options.out);
  if (subject === "board") {
    printFiles(options, [await writeOutput(join(options.out, BOARD_REPORT), await boardReport(author, options.seed))]);
  } else {
    const study = await runStudy(options.out);
    printFiles(options, [
      await writeOutput(join(options.out, SUMS_REPORT), await sumsReport(author, study)),
      ...study.files,
    ]);
  }
}

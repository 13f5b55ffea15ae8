import type { Command } from "commander";
import { addCommand } from "../options.js";
import type { BundleCommandOptions, ReportCommandOptions } from "./reports.js";

function withDetails(command: Command): Command {
  return command
    .option("--course <text>", "the course")
    .option("--date <text>", "the date as it should be printed (default: today)")
    .option("--font <file>", "a TrueType or OpenType font for the text that you give")
    .option("--out <dir>", "where to write the files", "abax-output");
}

export function addReportCommands(program: Command): void {
  const report = program.command("report").description("measure, check and write a report as a PDF");
  const reports = [
    ["sums", "report on the four maximum subsequence sum algorithms"],
    ["board", "report on the testing and design of the queens board"],
  ] as const;
  for (const [subject, description] of reports) {
    const command = addCommand(report, subject, description, `abax report ${subject} --name "Ada Lovelace"`);
    withDetails(command.option("--name <text>", "the author")).action(async (options: ReportCommandOptions) =>
      (await import("./reports.js")).report(subject, options),
    );
  }

  const bundle = addCommand(
    program,
    "bundle",
    "write the hand-in archive: a cover sheet, both reports and both programs",
    'abax bundle --name "Ada Lovelace" --course "Data Structures" --source "Weiss, chapter 2" --out hand-in',
  )
    .requiredOption("--name <text>", 'the author, as "First Last" or "Last, First"')
    .option("--source <text>", "a source consulted; repeat it for each", (text, earlier: string[] = []) => [
      ...earlier,
      text,
    ]);
  withDetails(bundle).action(async (options: BundleCommandOptions) => (await import("./reports.js")).bundle(options));
}

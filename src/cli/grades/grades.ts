/** `abax grades` */
import { fillGradebook, type GradesOptions, type GradesReport } from "../../arena/index.js";
import { escapeControlCharacters } from "../../common/control-characters.js";
import { InputError } from "../../common/errors.js";
import { formatTable, plural } from "../../common/format.js";
import type { CommonOptions } from "../options.js";
import { printResult, warn } from "../output.js";

export type GradesFlags = CommonOptions & Omit<GradesOptions, "results">;

/** By the error's code. Each is appended to the message. */
const ADVICE: Record<string, string> = {
  "no-id-column": "; export it from the system that the hand-ins came from, or give --id-column TITLE",
  "no-group-column": "; if they are, give that title to --group-column",
  "no-tournament": "; name the folder that the run was given as --out",
  "output-is-input": "; give --out another file",
};

export async function grades(results: string, flags: GradesFlags): Promise<void> {
  const report = await fillGradebook({ ...flags, results }).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.message + (ADVICE[error.code ?? ""] ?? ""), { code: error.code });
  });
  for (const warning of report.warnings) warn(warning);
  printResult(flags, report, () => showReport(report));
}

function showReport(report: GradesReport): string {
  const { column, by, grades, kept, ungraded, withoutHandIn, withoutStudent, files } = report;
  const graded = grades.map(({ name, id, grade, entrant, late, status, replaced }) => {
    const remarks = [late && "late", status, replaced && `was ${replaced}`].filter(Boolean);
    return [name, id, String(grade), entrant, remarks.join(", ")];
  });
  return [
    section(`Grades, by ${by}`, graded, "llr"),
    section(
      "Cells that were filled already, and are kept (--overwrite replaces numbers)",
      kept.map(({ name, id, cell, grade }) => [name, id, `has ${cell}`, `would get ${grade}`]),
    ),
    section(
      "Left for you to grade",
      ungraded.map(({ name, id, reason, cell }) => [name, id, reason, cell && `still has ${cell}`]),
    ),
    section(
      "Students without a hand-in",
      withoutHandIn.map(({ name, id }) => [name, id]),
    ),
    section(
      "Hand-ins without a student",
      withoutStudent.map(({ entrant, path, grade, reason }) => [
        entrant ?? path,
        reason,
        grade === null ? "" : `would get ${grade}`,
      ]),
    ),
    escapeControlCharacters(`${files[0]} has ${plural(grades.length, "grade")} in the column ${column}.`),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function section(title: string, rows: string[][], align = ""): string {
  if (rows.length === 0) return "";
  const table = formatTable(
    rows.map((row) => row.map(escapeControlCharacters)),
    align,
  );
  return `${title}\n${table.replace(/^/gm, "  ")}`;
}

/** `abax grades` */
import { fillGradebook, type GradesOptions, type GradesReport } from "../../arena/index.js";
import { isNearNeeds } from "../../arena/internal.js";
import { escapeControlCharacters } from "../../common/control-characters.js";
import { InputError } from "../../common/errors.js";
import { formatTable, plural } from "../../common/format.js";
import { openGame } from "../../games/node/index.js";
import type { CommonOptions } from "../options.js";
import { printResult, warn } from "../output.js";

export type GradesFlags = CommonOptions & Omit<GradesOptions, "results"> & { game?: string };

/** By the error's code. Each is appended to the message. */
const ADVICE: Record<string, string> = {
  "no-id-column": "; export it from the system that the hand-ins came from, or give --id-column TITLE",
  "no-group-column": "; if they are, give that title to --group-column",
  "no-tournament": "; name the folder that the run was given as --out",
  "no-scale": "; give --scale LOW,HIGH or --rubric FILE",
  "unknown-baseline": "; run the league with --against for each item, or correct the rubric",
  "output-is-input": "; give --out another file",
};

export async function grades(results: string, flags: GradesFlags): Promise<void> {
  await openGame(flags.game);
  const report = await fillGradebook({ ...flags, results }).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    throw new InputError(error.message + (ADVICE[error.code ?? ""] ?? ""), { code: error.code });
  });
  for (const warning of report.warnings) warn(warning);
  printResult(flags, report, () => showReport(report, flags));
}

function showReport(report: GradesReport, { scale, feedback }: GradesFlags): string {
  const { column, grades, kept, ungraded, withoutHandIn, withoutStudent, outdated, files } = report;
  const ending = [`${files[0]} has ${plural(grades.length, "grade")} in the column ${column}.`];
  if (report.feedback) {
    ending.push(
      `${feedback} has ${plural(report.feedback.length, "page")} of feedback. Give each student only their own.`,
    );
  }
  if (outdated.length > 0) {
    ending.push(
      `It also keeps ${plural(outdated.length, "other number")} there, listed above. If ${outdated.length === 1 ? "it is" : "they are"} from an earlier state of the results, the column now mixes two scales.`,
    );
  }
  if (report.unconfined) {
    ending.push("Programs played without the sandbox, so they could read each other's code and change these results.");
  }
  const stillHas = (cell: string): string => (cell === "" || cell === "-" ? "" : `still has ${cell}`);
  return [
    showGrades(report, scale ?? report.ends),
    section(
      "Cells that were filled already, and are kept (--overwrite replaces numbers)",
      kept.map(({ name, id, cell, grade, margin }) => [name, id, `has ${cell}`, `would get ${grade} ±${margin}`]),
    ),
    section(
      "Left for you to grade (--fallback-grade gives one grade to all that never moved or are Abax's engine)",
      ungraded.map(({ name, id, reason, cell }) => [name, id, reason, stillHas(cell)]),
    ),
    section(
      "Students without a hand-in",
      withoutHandIn.map(({ name, id, cell }) => [name, id, stillHas(cell)]),
    ),
    section(
      "Hand-ins without a student",
      withoutStudent.map(({ entrant, path, grade, reason }) => [
        entrant ?? path,
        reason,
        grade === null ? "" : `would get ${grade}`,
      ]),
    ),
    ending.map(escapeControlCharacters).join("\n"),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function showGrades({ by, ends, grades }: GradesReport, [low, high]: readonly [number, number]): string {
  if (grades.length === 0) return "";
  const showMeasure = (measure: number): string => measure.toFixed(by === "rank" ? 0 : 3);
  const scales = {
    score: `${low} at a score of 0, and ${high} at a score of 1`,
    "expected score": `${low} at 0, and ${high} at the best, which is ${showMeasure(ends[1])}`,
    rubric: `${high} points in all`,
    rank: `${high} for rank 1${ends[0] > 1 ? `, and ${low} for rank ${ends[0]}` : ""}`,
  };
  const items = grades.find((row) => row.items)?.items;
  const measures = items?.map(({ against, points }) => `${against} (${points})`) ?? [by[0].toUpperCase() + by.slice(1)];
  const header = ["Student", "Id", "Grade", "Margin", "Entrant", ...measures, "Games"];
  const rows = grades.map((row) => {
    const { name, id, grade, margin, entrant, earnedBy, measure, games, forfeits, note, late, status, replaced } = row;
    const remarks = [
      row.pseudonym && `posted as ${row.pseudonym}`,
      late && "late",
      status,
      note,
      earnedBy !== entrant && `earned by the team's program ${earnedBy}`,
      forfeits > 0 && `${plural(forfeits, "game")} lost by forfeit`,
      replaced && `was ${replaced}`,
    ];
    const marks = row.items?.map((item) => `${isNearNeeds(item) ? "~" : ""}${item.earned}`);
    const earned =
      measure === null
        ? ["", entrant, ...measures.map(() => ""), ""]
        : [`±${margin}`, entrant, ...(marks ?? [showMeasure(measure)]), `${games}`];
    return [name, id, String(grade), ...earned, remarks.filter(Boolean).join(", ")];
  });
  return [
    section(`Grades, by ${by}: ${scales[by]}`, [header, ...rows], `llrrlr${"r".repeat(measures.length)}`),
    ...(items?.some(({ needs }) => needs !== undefined)
      ? ["A ~ marks a score so near to what the item needs that it could have gone either way."]
      : []),
    "The margin is how far luck may have moved a grade, at the 95% level. More games narrow it.",
    "Games against a program that never moved, or that is Abax's engine, are not counted.",
  ].join("\n");
}

function section(title: string, rows: string[][], align = ""): string {
  if (rows.length === 0) return "";
  const table = formatTable(
    rows.map((row) => row.map(escapeControlCharacters)),
    align,
  );
  return `${title}\n${table.replace(/^/gm, "  ")}`;
}

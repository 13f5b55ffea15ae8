/** `fillGradebook`: from a finished cup or league to a file that the course system takes. */
import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../../common/errors.js";
import { explainFileError } from "../../common/node/file-errors.js";
import { writeAtomically } from "../../common/node/write-atomically.js";
import { flag, number, oneOf, optionsOf, parseOptions, text } from "../runners/option-schema.js";
import { wasUnconfined } from "../competition/folder.js";
import { settingsFileName } from "../competition/settings.js";
import { STUDENTS_FILE } from "../store/students.js";
import { type Assignment, assignGrades } from "./assign-grades.js";
import { moodleComments, type Student, writeFeedback } from "./feedback.js";
import { type Gradebook, parseGradebook, type StudentRow } from "./gradebook.js";
import { StudentMatcher } from "./match-students.js";
import { readResults, type Results } from "./read-results.js";
import { readRubric } from "./rubric.js";
import { type GradeBasis, type Scale, scaleGrades, type ScaleOptions } from "./scale.js";

const MAX_GRADEBOOK_MEBIBYTES = 16;
const MAX_GRADE = 1_000_000;

const SCALE = `two numbers from 0 to ${MAX_GRADE}, the lower first`;
const grade = number([0, MAX_GRADE]);

const GRADES_OPTIONS = optionsOf({
  /** The folder of a finished cup or league. */
  results: text,
  /** The course system's export, or a plain CSV file. It is only read. */
  gradebook: text,
  /** The title of the column to fill. Canvas's or Blackboard's suffix may be left off. */
  column: text,
  /** The grades at the two ends of the scale. */
  scale: z
    .tuple([grade, grade], SCALE)
    .readonly()
    .refine(([low, high]) => low <= high, SCALE)
    .optional(),
  /** A rubric's file, in place of `scale`. */
  rubric: text.optional(),
  /** A folder for each student's private page. With it, Moodle's feedback column is filled too. */
  feedback: text.optional(),
  /** Where to write the filled copy. */
  out: text,
  /** What the grades are linear in. The default for a league is `score`, and a cup has only a `rank`. */
  by: oneOf(["rank", "score"]).optional(),
  /** The grade of a program that never made a legal move, or that plays as Abax's engine. By default it gets none. */
  fallbackGrade: grade.optional(),
  /** Grades a program that plays as Abax's engine like any other. */
  allowEngine: flag.default(false),
  /** The title of the column with the course system's ids, if it is not the usual one. */
  idColumn: text.optional(),
  /** The title of the column with the groups in Moodle's worksheet, if it is not `Group`. */
  groupColumn: text.optional(),
  /** Replaces numbers that the column holds already. Text such as `EX` always stays. */
  overwrite: flag.default(false),
}).strip();

export type GradesOptions = z.input<typeof GRADES_OPTIONS>;

/** What `abax grades --json` prints. */
export interface GradesReport extends Assignment {
  /** The whole title. */
  column: string;
  by: GradeBasis;
  ends: Scale["ends"];
  /** Some games were played with the sandbox turned off, so a program could have changed the results. */
  unconfined: boolean;
  warnings: string[];
  /** Only with the option `feedback`. */
  feedback?: { name: string; id: string; file: string }[];
  /** The filled copy, and then any pages of feedback. */
  files: string[];
}

export async function fillGradebook(options: GradesOptions): Promise<GradesReport> {
  const { out, fallbackGrade, allowEngine, overwrite } = parseOptions(GRADES_OPTIONS, options);
  const warnings: string[] = [];
  const onWarning = (message: string): void => void warnings.push(message);
  const gradebook = await readGradebook(options);
  const results = await readResults(options.results, allowEngine, onWarning).catch((error: unknown) => {
    throw explainFileError(error, `read ${options.results}`);
  });
  const method = await chooseMethod(options, results);
  await checkNotAnInput(options, settingsFileName(results.format));

  const matcher = new StudentMatcher(gradebook, results.handIns, results.teams);
  const scale = scaleGrades(results, { method, fallbackGrade, teamOf: (name) => matcher.teamOf(name) });
  const { assignment, changes, verdicts } = assignGrades(gradebook, matcher, scale.outcomes, overwrite);
  for (const row of [...assignment.grades, ...assignment.kept]) row.pseudonym = results.pseudonyms.get(row.entrant);
  const system = results.handIns.find((handIn) => !matcher.hasIdsOf(handIn.system))?.system;
  if (system && assignment.withoutHandIn.length === gradebook.students.length) {
    throw new InputError(`${options.gradebook} has no column for ${system}'s ids`, { code: "no-id-column" });
  }
  const studentOf = (row: StudentRow): Student => ({ row, handIns: matcher.handInsOf(row), ...verdicts.get(row) });
  const pages =
    options.feedback === undefined
      ? undefined
      : await writeFeedback(options.feedback, gradebook.students.map(studentOf), results, scale);
  if (pages) changes.push(...moodleComments(gradebook, pages, onWarning));
  await writeAtomically(out, gradebook.sheet.withChanges(changes)).catch((error: unknown) => {
    throw explainFileError(error, `write ${out}`);
  });

  const { titles, column, maximum = Infinity } = gradebook;
  const highest = Math.max(scale.range[1], fallbackGrade ?? 0);
  if (highest > maximum) warnings.push(`the grades go up to ${highest}, but the column's maximum is ${maximum}`);
  return {
    column: titles[column],
    by: scale.basis,
    ends: scale.ends,
    ...assignment,
    unconfined: wasUnconfined(options.results),
    warnings,
    ...(pages && { feedback: pages.map(({ row: { name, id }, file }) => ({ name, id, file })) }),
    files: [out, ...(pages ?? []).map(({ file }) => file)],
  };
}

async function chooseMethod(
  { scale, rubric, by }: GradesOptions,
  { format }: Results,
): Promise<ScaleOptions["method"]> {
  if (rubric !== undefined) {
    if (scale || by) throw new InputError("a rubric takes the place of a scale, and of what the scale goes by");
    return { rubric: await readRubric(rubric) };
  }
  if (!scale) throw new InputError("the grades need a scale or a rubric", { code: "no-scale" });
  if (by === "score" && format.gradedBy === "rank")
    throw new InputError("a cup has no scores, so it is graded by rank");
  return { scale, by: by ?? format.gradedBy };
}

async function readGradebook({ gradebook: path, column, idColumn, groupColumn }: GradesOptions): Promise<Gradebook> {
  try {
    if ((await stat(path)).size > MAX_GRADEBOOK_MEBIBYTES * 2 ** 20) {
      throw new InputError(`it is over the limit of ${MAX_GRADEBOOK_MEBIBYTES} MiB`);
    }
    return parseGradebook(await readFile(path), column, idColumn, groupColumn);
  } catch (error) {
    if (error instanceof InputError) throw new InputError(`${path}: ${error.message}`, { code: error.code });
    throw explainFileError(error, `read ${path}`);
  }
}

/** It compares files and not paths, since a link or another letter case may name the same file. */
async function checkNotAnInput(
  { results, gradebook, rubric, out }: GradesOptions,
  settingsFile: string,
): Promise<void> {
  const identityOf = (path: string): Promise<string | undefined> =>
    stat(path, { bigint: true }).then(
      ({ dev, ino }) => `${dev} ${ino}`,
      () => undefined,
    );
  const target = await identityOf(out);
  if (target === undefined) return;
  for (const input of [
    gradebook,
    ...(rubric ? [rubric] : []),
    ...["results.csv", STUDENTS_FILE, settingsFile].map((name) => join(results, name)),
  ]) {
    if ((await identityOf(input)) === target) {
      throw new InputError(`writing ${out} would replace the input ${input}`, { code: "output-is-input" });
    }
  }
}

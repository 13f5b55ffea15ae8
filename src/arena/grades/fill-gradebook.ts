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
import { type Gradebook, parseGradebook } from "./gradebook.js";
import { StudentMatcher } from "./match-students.js";
import { readResults } from "./read-results.js";
import { type GradeBasis, type Scale, scaleGrades } from "./scale.js";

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
    .refine(([low, high]) => low <= high, SCALE),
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
  files: string[];
}

export async function fillGradebook(options: GradesOptions): Promise<GradesReport> {
  const { out, scale, fallbackGrade, allowEngine, overwrite } = parseOptions(GRADES_OPTIONS, options);
  const warnings: string[] = [];
  const gradebook = await readGradebook(options);
  const results = await readResults(options.results, allowEngine, (message) => warnings.push(message)).catch(
    (error: unknown) => {
      throw explainFileError(error, `read ${options.results}`);
    },
  );
  const { by = results.format.gradedBy } = options;
  if (by === "score" && results.format.gradedBy === "rank")
    throw new InputError("a cup has no scores, so it is graded by rank");
  await checkNotAnInput(options, settingsFileName(results.format));

  const matcher = new StudentMatcher(gradebook, results.handIns, results.teams);
  const { basis, ends, outcomes } = scaleGrades(results, {
    scale,
    by,
    fallbackGrade,
    teamOf: (name) => matcher.teamOf(name),
  });
  const { assignment, changes } = assignGrades(gradebook, matcher, outcomes, overwrite);
  for (const row of [...assignment.grades, ...assignment.kept]) row.pseudonym = results.pseudonyms.get(row.entrant);
  const system = results.handIns.find((handIn) => !matcher.hasIdsOf(handIn.system))?.system;
  if (system && assignment.withoutHandIn.length === gradebook.students.length) {
    throw new InputError(`${options.gradebook} has no column for ${system}'s ids`, { code: "no-id-column" });
  }
  await writeAtomically(out, gradebook.sheet.withChanges(changes)).catch((error: unknown) => {
    throw explainFileError(error, `write ${out}`);
  });

  const { titles, column, maximum = Infinity } = gradebook;
  const highest = Math.max(scale[1], fallbackGrade ?? 0);
  if (highest > maximum) warnings.push(`the grades go up to ${highest}, but the column's maximum is ${maximum}`);
  return {
    column: titles[column],
    by: basis,
    ends,
    ...assignment,
    unconfined: wasUnconfined(options.results),
    warnings,
    files: [out],
  };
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
async function checkNotAnInput({ results, gradebook, out }: GradesOptions, settingsFile: string): Promise<void> {
  const identityOf = (path: string): Promise<string | undefined> =>
    stat(path, { bigint: true }).then(
      ({ dev, ino }) => `${dev} ${ino}`,
      () => undefined,
    );
  const target = await identityOf(out);
  if (target === undefined) return;
  for (const input of [gradebook, ...["results.csv", STUDENTS_FILE, settingsFile].map((name) => join(results, name))]) {
    if ((await identityOf(input)) === target) {
      throw new InputError(`writing ${out} would replace the input ${input}`, { code: "output-is-input" });
    }
  }
}

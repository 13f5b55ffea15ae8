/** `fillGradebook`: from a finished cup or league to a file that the course system takes. */
import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { InputError } from "../../common/errors.js";
import { explainFileError } from "../../common/node/file-errors.js";
import { writeAtomically } from "../../common/node/write-atomically.js";
import { checkChoice, checkNumber, invalidOption } from "../runners/check-option.js";
import { wasUnconfined } from "../store/folder.js";
import { STUDENTS_FILE } from "../store/students.js";
import { type Assignment, assignGrades } from "./assign-grades.js";
import { type Gradebook, parseGradebook } from "./gradebook.js";
import { StudentMatcher } from "./match-students.js";
import { readResults } from "./read-results.js";
import { type GradeBasis, type Scale, scaleGrades } from "./scale.js";

const MAX_GRADEBOOK_MEBIBYTES = 16;
const MAX_GRADE = 1_000_000;

export interface GradesOptions {
  /** The folder of a finished cup or league. */
  results: string;
  /** The course system's export, or a plain CSV file. It is only read. */
  gradebook: string;
  /** The title of the column to fill. Canvas's or Blackboard's suffix may be left off. */
  column: string;
  /** The grades at the two ends of the scale. */
  scale: readonly [low: number, high: number];
  /** Where to write the filled copy. */
  out: string;
  /** What the grades are linear in. The default for a league is `score`, and a cup has only a `rank`. */
  by?: "rank" | "score";
  /** The grade of a program that never made a legal move, or that plays as Abax's engine. By default it gets none. */
  fallbackGrade?: number;
  /** Grades a program that plays as Abax's engine like any other. */
  allowEngine?: boolean;
  /** The title of the column with the course system's ids, if it is not the usual one. */
  idColumn?: string;
  /** The title of the column with the groups in Moodle's worksheet, if it is not `Group`. */
  groupColumn?: string;
  /** Replaces numbers that the column holds already. Text such as `EX` always stays. */
  overwrite?: boolean;
}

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
  checkOptions(options);
  const { out, scale, fallbackGrade, allowEngine = false, overwrite = false } = options;
  const warnings: string[] = [];
  const gradebook = await readGradebook(options);
  const results = await readResults(options.results, allowEngine, (message) => warnings.push(message)).catch(
    (error: unknown) => {
      throw explainFileError(error, `read ${options.results}`);
    },
  );
  const { by = results.kind === "league" ? "score" : "rank" } = options;
  if (by === "score" && results.kind !== "league") throw new InputError("a cup has no scores, so it is graded by rank");
  await checkNotAnInput(options, `${results.kind}.json`);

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

function checkOptions(options: GradesOptions): void {
  const { results, gradebook, column, out, idColumn = "ID", groupColumn = "Group", scale, by } = options;
  for (const [name, text] of Object.entries({ results, gradebook, column, out, idColumn, groupColumn })) {
    if (typeof text !== "string" || text === "") throw invalidOption(name, "a string that is not empty", text);
  }
  const isGrade = (value: unknown): boolean => typeof value === "number" && value >= 0 && value <= MAX_GRADE;
  if (!Array.isArray(scale) || scale.length !== 2 || !scale.every(isGrade) || scale[0] > scale[1]) {
    throw invalidOption("scale", `two numbers from 0 to ${MAX_GRADE}, the lower first`, scale);
  }
  if (by !== undefined) checkChoice("by", by, ["rank", "score"]);
  checkNumber("fallbackGrade", options.fallbackGrade ?? 0, [0, MAX_GRADE]);
  for (const name of ["overwrite", "allowEngine"] as const) checkChoice(name, options[name] ?? false, [true, false]);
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

/** Everything that a cup, a league or a check of the class needs to know about who takes part. */
import { explainFileError } from "../../common/node/file-errors.js";
import { type Entrant, readEntrant } from "../entrants/entrant.js";
import { invalidOption } from "../runners/check-option.js";
import type { HandInRecord } from "../store/students.js";
import { readHandIns, type SkippedFile } from "./hand-ins.js";
import { readTeams } from "./read-teams.js";
import type { Teams } from "./teams.js";

export interface IntakeOptions {
  /** The folder of programs, or a course system's download as a folder or a zip. Without it, only `add` plays. */
  handIns?: string;
  /** Built-ins and files to enter too. */
  add?: readonly string[];
  /** Globs for files and folders to leave out. */
  exclude?: readonly string[];
  /** A CSV file with the columns team and name. The default is teams.csv among the hand-ins. */
  teams?: string;
}

export interface Intake {
  /** The hand-ins, and then those of `add`. */
  entrants: Entrant[];
  /** The names of those from `add`. */
  added: string[];
  /** These paths may hold students' ids, so they are for the instructor only. */
  skipped: SkippedFile[];
  /** For `saveStudents`. */
  students: HandInRecord[];
  teams: Teams | undefined;
}

export interface IntakeContext {
  onWarning?: (message: string) => void;
  /** What the run's folder has stored, so that entrants keep their names. */
  earlierStudents?: readonly HandInRecord[];
}

export async function readIntake(
  options: IntakeOptions,
  { onWarning = () => {} }: IntakeContext = {},
): Promise<Intake> {
  checkIntakeOptions(options);
  const { handIns, add = [] } = options;
  const addedEntrants = await Promise.all(add.map(readEntrant));
  const added = addedEntrants.map(({ name }) => name);
  const { entrants, skipped, teamsFile } = await readHandIns(handIns, addedEntrants).catch(
    (error: NodeJS.ErrnoException) => {
      throw explainFileError(error, `read ${error.path ?? handIns}`);
    },
  );
  const students = entrants
    .filter(({ name }) => !added.includes(name))
    .map(({ name }): HandInRecord => ({ entrant: name, system: "plain", path: name, students: [], late: null }));
  const teams = await readTeams(options.teams ?? teamsFile, entrants, onWarning);
  return { entrants, added, skipped, students, teams };
}

export function checkIntakeOptions({ handIns, add = [], exclude = [], teams }: IntakeOptions): void {
  for (const [name, path] of Object.entries({ handIns, teams })) {
    if (path !== undefined && typeof path !== "string") throw invalidOption(name, "a path", path);
  }
  if (!Array.isArray(add) || add.some((player) => typeof player !== "string")) {
    throw invalidOption("add", "an array of built-ins and paths", add);
  }
  if (!Array.isArray(exclude) || exclude.some((glob) => typeof glob !== "string" || glob === "")) {
    throw invalidOption("exclude", "an array of globs", exclude);
  }
}

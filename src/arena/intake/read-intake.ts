/** Everything that a cup, a league or a check of the class needs to know about who takes part. */
import { join } from "node:path";
import { explainFileError } from "../../common/node/file-errors.js";
import { checkBuiltInWeights, readEntrantFor } from "../entrants/entrant-for-game.js";
import type { Entrant } from "../entrants/entrant.js";
import { invalidOption } from "../runners/check-option.js";
import type { PlayingSettings } from "../runners/playing-options.js";
import type { HandInRecord, Roster } from "../store/students.js";
import { type Failure, type HandInOptions, readHandIns, type SkippedFile } from "./hand-ins.js";
import { findUnknownInterpreters } from "./interpreters.js";
import { chooseTeams } from "./read-teams.js";

export interface IntakeOptions {
  /** The folder of programs, or a course system's download as a folder or a zip. Without it, only `add` plays. */
  handIns?: string;
  /** Built-ins and files to enter too. */
  add?: readonly string[];
  /** Globs for files and folders to leave out. */
  exclude?: readonly string[];
  /** A CSV file with the columns team and name. The default is the last run's, or teams.csv among the hand-ins. */
  teams?: string;
}

export interface Intake extends Roster {
  /** The hand-ins, and then those of `add`. */
  entrants: Entrant[];
  /** The names of those from `add`. */
  added: string[];
  /** These paths may hold students' ids, so they are for the instructor only. */
  skipped: SkippedFile[];
  students: HandInRecord[];
  /** The hand-ins that cannot play. They are in `skipped` and `students` too. */
  leftOut: Failure[];
}

export interface IntakeContext extends Pick<HandInOptions, "game" | "onWarning" | "earlierStudents" | "loneFilesOnly"> {
  /** With it, a script whose interpreter is unknown is left out, if the games are played on this machine. */
  playing?: PlayingSettings;
  /** The run's folder, which may remember teams. */
  out?: string;
}

export async function readIntake(options: IntakeOptions, context: IntakeContext = {}): Promise<Intake> {
  checkIntakeOptions(options);
  const { handIns, add = [], exclude } = options;
  const { game, onWarning = () => {}, earlierStudents = [], playing } = context;
  const added = await Promise.all(add.map((player) => readEntrantFor(game, player)));
  if (playing) checkBuiltInWeights(playing, added);
  // If an entrant of an earlier run cannot be run now, this machine may have changed, so that stops the run instead.
  const isNew = ({ name }: Entrant): boolean => !earlierStudents.some(({ entrant }) => entrant === name);
  const playsHere = playing && playing.queue === undefined && !playing.runner;
  const { teamsFile, ...found } = await readHandIns(handIns, added, {
    ...context,
    exclude,
    findUnrunnable: playsHere ? (entrants) => findUnknownInterpreters(entrants.filter(isNew), playing) : undefined,
  }).catch((error: NodeJS.ErrnoException) => {
    throw explainFileError(error, `read ${error.path ?? handIns}`);
  });
  const ownTeams = teamsFile && { ...teamsFile, path: join(handIns ?? "", teamsFile.path) };
  const teams = await chooseTeams(
    { given: options.teams, downloaded: ownTeams, out: context.out },
    found.entrants,
    onWarning,
    game,
  );
  return { ...found, added: added.map(({ name }) => name), ...teams };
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

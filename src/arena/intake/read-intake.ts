/** Everything that a cup, a league or a check of the class needs to know about who takes part. */
import { join } from "node:path";
import type { z } from "zod";
import { explainFileError } from "../../common/node/file-errors.js";
import { readPlayer } from "../assignment/course-hand-ins.js";
import { checkBuiltInWeights } from "../entrants/entrant-for-game.js";
import type { Entrant } from "../entrants/entrant.js";
import { flag, listOf, optionsOf, parseOptions, path } from "../runners/option-schema.js";
import type { PlayingSettings } from "../runners/playing-options.js";
import { type HandInRecord, readRoster, type Roster } from "../store/students.js";
import { type Failure, type HandInOptions, readHandIns, type SkippedFile } from "./hand-ins.js";
import { findUnknownInterpreters } from "./interpreters.js";
import { choosePublicNames, type Pseudonyms, pseudonymsIn, secretOf } from "./pseudonyms.js";
import { chooseTeams } from "./read-teams.js";

export const INTAKE_OPTIONS = optionsOf({
  /** The folder of programs, or a course system's download as a folder or a zip. Without it, only `add` plays. */
  handIns: path.optional(),
  /** Built-ins and files to enter too. */
  add: listOf("built-ins and paths").optional(),
  /** Globs for files and folders to leave out. */
  exclude: listOf("globs").optional(),
  /** A CSV file with the columns team and name. The default is the last run's, or teams.csv among the hand-ins. */
  teams: path.optional(),
  /** Shows every name on the posted page and the served routes, where some would otherwise be pseudonyms. */
  showNames: flag.optional(),
});

export type IntakeOptions = z.input<typeof INTAKE_OPTIONS>;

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
  pseudonyms: Pseudonyms;
}

export interface IntakeContext extends Pick<
  HandInOptions,
  "game" | "onWarning" | "earlierStudents" | "loneFilesOnly" | "baselines"
> {
  /** With it, a script whose interpreter is unknown is left out, if the games are played on this machine. */
  playing?: PlayingSettings;
  /** The run's folder, which may remember teams and pseudonyms. */
  out?: string;
  /** The hand-ins in the draw of a cup that has begun. */
  drawn?: readonly string[];
}

const NOT_IN_THE_DRAW = "an earlier release made this cup's draw without it";

export async function readIntake(options: IntakeOptions, context: IntakeContext): Promise<Intake> {
  const { handIns, add = [], exclude, showNames = false } = parseOptions(INTAKE_OPTIONS.strip(), options);
  const {
    game,
    onWarning = () => {},
    earlierStudents = [],
    playing,
    out,
    drawn,
    baselines = [],
    loneFilesOnly = false,
  } = context;
  const stored = out === undefined ? undefined : await readRoster(out);
  const course = playing?.course;
  const added = await Promise.all(add.map((player) => readPlayer({ game, course }, player)));
  if (playing) checkBuiltInWeights(playing, added);
  // If an entrant of an earlier run cannot be run now, this machine may have changed, so that stops the run instead.
  const isNew = ({ name }: Entrant): boolean => !earlierStudents.some(({ entrant }) => entrant === name);
  const playsHere = playing && playing.queue === undefined && !playing.runner;
  // Abax 0.3 could not read some hand-ins that play now, and they must not stop a cup that it began.
  const whyTooLate = ({ entrant, path: file }: HandInRecord): string | undefined => {
    if (!stored || !drawn || drawn.includes(entrant as string)) return undefined;
    const wasTooLate = stored.students.some((record) => record.path === file && record.leftOut === NOT_IN_THE_DRAW);
    return wasTooLate || !stored.publicNames ? NOT_IN_THE_DRAW : undefined;
  };
  const { teamsFile, ...found } = await readHandIns(handIns, added, {
    ...context,
    course,
    exclude,
    whyTooLate,
    findUnrunnable: playsHere ? (entrants) => findUnknownInterpreters(entrants.filter(isNew), playing) : undefined,
  }).catch((error: NodeJS.ErrnoException) => {
    throw explainFileError(error, `read ${error.path ?? handIns}`);
  });
  const ownTeams = teamsFile && { ...teamsFile, path: join(handIns ?? "", teamsFile.path) };
  const teams = await chooseTeams({ given: options.teams, downloaded: ownTeams, out }, found.entrants, onWarning, game);
  const addedNames = added.map(({ name }) => name);
  const records = [...found.students, ...earlierStudents];
  const publicNames = choosePublicNames(stored?.publicNames, secretOf(found.entrants), {
    own: [...addedNames, ...baselines],
    // Under a course's file name, no student has chosen the entrant's name.
    handIns: course ? [] : records,
    others: [...(drawn ?? []), ...(course ? records.flatMap(({ entrant }) => entrant ?? []) : [])],
  });
  const pseudonyms = pseudonymsIn(publicNames, showNames);
  return { ...found, added: addedNames, ...teams, publicNames, showNames, loneFilesOnly, pseudonyms };
}

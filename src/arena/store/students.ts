/** students.json: who handed in each entrant, the teams, and the pseudonyms. It holds ids, so it is never public. */
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../../common/errors.js";
import { nameKey } from "../entrants/file-names.js";
import { PARTIAL_SUFFIX, readJson, storeFile } from "./files.js";

export const STUDENTS_FILE = "students.json";
const VERSION = 2;

/** `plain` is a file or folder that no course system has named. */
const COURSE_SYSTEMS = ["canvas", "moodle", "blackboard", "brightspace", "gradescope", "classroom", "plain"] as const;
export type CourseSystem = (typeof COURSE_SYSTEMS)[number];

export interface Student {
  /**
   * Canvas's user id, Moodle's participant number, Blackboard's username, Gradescope's SID, or GitHub Classroom's
   * roster identifier (without a roster, the login).
   */
  id?: string;
  /** As the system writes it. Canvas writes `lastfirst` in lower case, or a group's name. */
  fullName?: string;
  email?: string;
}

export interface HandInRecord {
  /** Null for a hand-in that was left out. */
  entrant: string | null;
  /** Why it was left out. */
  leftOut?: string;
  system: CourseSystem;
  /** From the hand-in folder. */
  path: string;
  /** What the system calls the submitter in its file names: an id, a Gradescope submission or a repository. */
  key?: string;
  /** Several for a group, and none where the download does not say. */
  students: Student[];
  group?: string;
  /** Null where the system does not mark lateness. */
  late: boolean | null;
}

/** By the `nameKey` of each member. `team` has one spelling for all of a team's members. */
export type Teams = ReadonlyMap<string, { name: string; team: string; line: number }>;

/** What students.json holds. */
export interface Roster {
  students: readonly HandInRecord[];
  teams: Teams | undefined;
  /** The teams came from the option `teams`, so a teams.csv among the hand-ins does not replace them. */
  teamsGiven: boolean;
  /** For everyone who has ever played here, the name itself if it may be public, or else a pseudonym. Version 1 has none. */
  publicNames: ReadonlyMap<string, string> | undefined;
  /** The last run was asked to show every name as it is. */
  showNames: boolean;
  /** Abax 0.2 started this tournament, so its hand-ins are read as that release did. */
  loneFilesOnly: boolean;
}

const text = z.string().optional();
const handIns = z.array(
  z.object({
    entrant: z.string().nullable(),
    leftOut: text,
    system: z.enum(COURSE_SYSTEMS),
    path: z.string(),
    key: text,
    students: z.array(z.object({ id: text, fullName: text, email: text })),
    group: text,
    late: z.boolean().nullable(),
  }),
);
const members = z.array(z.object({ name: z.string(), team: z.string(), line: z.number() }));
const FILE = z.discriminatedUnion("version", [
  z.object({ version: z.literal(1), handIns }),
  z.object({
    version: z.literal(VERSION),
    handIns,
    teams: members,
    teamsGiven: z.boolean(),
    publicNames: z.array(z.object({ name: z.string(), shownAs: z.string() })).default([]),
    showNames: z.boolean().default(false),
    loneFilesOnly: z.boolean().default(false),
  }),
]);

/** `folder` is a run's folder, which the caller has locked. Only the file's owner can read it. */
export async function saveStudents(folder: string, roster: Roster): Promise<void> {
  const { students, teams, teamsGiven, showNames, loneFilesOnly } = roster;
  const publicNames = [...(roster.publicNames ?? [])].map(([name, shownAs]) => ({ name, shownAs }));
  const path = join(folder, STUDENTS_FILE);
  const data = {
    version: VERSION,
    handIns: students,
    teams: [...(teams?.values() ?? [])],
    teamsGiven,
    publicNames,
    showNames,
    loneFilesOnly,
  };
  await writeFile(path + PARTIAL_SUFFIX, "", { mode: 0o600 });
  await storeFile(path, `${JSON.stringify(data, null, 2)}\n`);
}

/** Undefined where the folder has no such file. Its `teams` are undefined in version 1, which stored none. */
export async function readRoster(folder: string): Promise<Roster | undefined> {
  const path = join(folder, STUDENTS_FILE);
  const data = await readJson(path);
  if (data === undefined) return undefined;
  const file = FILE.safeParse(data).data;
  if (!file) {
    const isNewer = z.object({ version: z.number().gt(VERSION) }).safeParse(data).success;
    throw new InputError(`${path} ${isNewer ? "was written by a newer Abax" : "is damaged"}`);
  }
  if (file.version === 1) {
    const flags = { teamsGiven: false, showNames: false, loneFilesOnly: false };
    return { students: file.handIns, teams: undefined, publicNames: undefined, ...flags };
  }
  const { teamsGiven, showNames, loneFilesOnly } = file;
  const publicNames = new Map(file.publicNames.map(({ name, shownAs }) => [name, shownAs]));
  const teams = new Map(file.teams.map((member) => [nameKey(member.name), member]));
  return { students: file.handIns, teams, teamsGiven, publicNames, showNames, loneFilesOnly };
}

/** Undefined where the folder has no such file. */
export async function readStudents(folder: string): Promise<readonly HandInRecord[] | undefined> {
  return (await readRoster(folder))?.students;
}

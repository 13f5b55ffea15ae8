/** students.json: who handed in each entrant. It is for grading only, so nothing public may read it. */
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { z } from "zod";
import { InputError } from "../../common/errors.js";
import { PARTIAL_SUFFIX, readJson, storeFile } from "./files.js";

export const STUDENTS_FILE = "students.json";
const VERSION = 1;

/** `plain` is a file or folder that no course system has named. */
export type CourseSystem = "canvas" | "moodle" | "blackboard" | "gradescope" | "classroom" | "plain";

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

const text = z.string().optional();
const FILE = z.object({
  version: z.literal(VERSION),
  handIns: z.array(
    z.object({
      entrant: z.string().nullable(),
      leftOut: text,
      system: z.enum(["canvas", "moodle", "blackboard", "gradescope", "classroom", "plain"]),
      path: z.string(),
      key: text,
      students: z.array(z.object({ id: text, fullName: text, email: text })),
      group: text,
      late: z.boolean().nullable(),
    }),
  ),
});

/** `folder` is a run's folder, which the caller has locked. Only the file's owner can read it. */
export async function saveStudents(folder: string, handIns: readonly HandInRecord[]): Promise<void> {
  const path = join(folder, STUDENTS_FILE);
  await writeFile(path + PARTIAL_SUFFIX, "", { mode: 0o600 });
  await storeFile(path, `${JSON.stringify({ version: VERSION, handIns }, null, 2)}\n`);
}

/** Undefined where the folder has no such file. */
export async function readStudents(folder: string): Promise<HandInRecord[] | undefined> {
  const path = join(folder, STUDENTS_FILE);
  const data = await readJson(path);
  if (data === undefined) return undefined;
  const parsed = FILE.safeParse(data);
  if (parsed.success) return parsed.data.handIns;
  const isNewer = z.object({ version: z.number().gt(VERSION) }).safeParse(data).success;
  throw new InputError(`${path} ${isNewer ? "was written by a newer Abax" : "is damaged"}`);
}

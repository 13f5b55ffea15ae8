/** Sorts the files that a course system has named by who handed them in, with what its side files say. */
import { posix } from "node:path";
import { parse as parseCsv } from "csv-parse/sync";
import { z } from "zod";
import { InputError } from "../../common/errors.js";
import type { HandInRecord } from "../store/students.js";
import { type Origin, originOf, settleReadings } from "./course-systems.js";
import { type DownloadFile, type SkippedFile, textOf } from "./download.js";

export interface OwnFile extends DownloadFile {
  /** Its path within the hand-in. */
  ownPath: string;
  uploadNumber?: number;
}

/** What one student or group handed in. */
export interface Submission {
  record: Omit<HandInRecord, "entrant">;
  files: OwnFile[];
  /** Links may not leave this folder. */
  folder?: string;
  /** Why it cannot play, where its names already show that. */
  fault?: string;
}

type NamedFile = DownloadFile & Origin;

/** A file that an earlier run took as plain stays so, since its games are stored under the name that it got then. */
export async function findSubmissions(
  files: readonly DownloadFile[],
  rootName: string,
  skipped: SkippedFile[],
  earlierStudents: readonly HandInRecord[],
): Promise<{ submissions: Submission[]; others: DownloadFile[] }> {
  const bySubmitter = new Map<string, NamedFile[]>();
  const others = new Set<DownloadFile>();
  const named: NamedFile[] = [];
  const plainPaths = earlierStudents.flatMap(({ system, entrant, path }) =>
    system === "plain" && entrant ? `${path}/` : [],
  );
  for (const file of files) {
    const origin = originOf(file.path, rootName);
    if (origin && !plainPaths.some((path) => `${file.path}/`.startsWith(path))) named.push({ ...file, ...origin });
    else others.add(file);
  }
  for (const file of settleReadings(named)) {
    const submitter = `${file.system} ${file.key}`;
    if (!bySubmitter.has(submitter)) bySubmitter.set(submitter, []);
    bySubmitter.get(submitter)?.push(file);
  }
  const groups = [...bySubmitter.values()];
  const title = sharedPrefix(groups.filter(([{ system }]) => system === "blackboard").map(([{ key }]) => key));
  const submissions: Submission[] = [];
  for (const group of groups) {
    const isInDoubt =
      group.some(({ hasUnreadDate }) => hasUnreadDate) && group.some(({ attempt }) => attempt !== group[0].attempt);
    const submission = await submissionOf(isInDoubt ? group : latestAttempt(group, skipped), title);
    const fault = "it has several attempts, and Abax cannot read their dates; exclude all but the latest";
    submissions.push(isInDoubt ? { ...submission, fault } : submission);
  }

  const records = submissions.map(({ record }) => record);
  for (const { system, fileName, apply } of ROSTERS) {
    const own = records.filter((record) => record.system === system);
    for (const file of own.length > 0 ? others : []) {
      if (posix.basename(file.path) !== fileName) continue;
      const text = await textOf(file);
      try {
        if (await apply(text, own)) others.delete(file);
      } catch (error) {
        const [firstLine] = (error as Error).message.split("\n");
        const cause = error instanceof z.ZodError ? "it is not in the usual form" : firstLine;
        throw new InputError(`cannot read the students in ${file.path} (${cause}); download it again, or remove it`);
      }
    }
  }
  return { submissions, others: [...others] };
}

function latestAttempt(files: NamedFile[], skipped: SkippedFile[]): NamedFile[] {
  const latest = files
    .map(({ attempt }) => attempt)
    .sort()
    .at(-1);
  for (const { path, attempt, ownPath } of files) {
    if (attempt !== latest && ownPath) skipped.push({ path, reason: `an earlier attempt: that of ${latest} counts` });
  }
  return files.filter(({ attempt }) => attempt === latest);
}

async function submissionOf(named: NamedFile[], blackboardTitle: string): Promise<Submission> {
  const files = named.filter((file): file is NamedFile & OwnFile => file.ownPath !== undefined);
  // Grading reads the path again, so one with a single meaning is the best to keep.
  const { system, key, student, folder, path } = files.find((file) => !file.otherReading) ?? files[0] ?? named[0];
  const late = named[0].late === null ? null : named.some((file) => file.late);
  const students = student.id || student.fullName ? [student] : [];
  const submission = { record: { system, path: folder ?? path, key, students, late }, files, folder };
  if (system !== "blackboard") return submission;

  const sideFile = named.find(({ ownPath }) => ownPath === undefined);
  const text = sideFile ? await textOf(sideFile) : "";
  const [, fullName, username] = /^Name: *(.*) \((.+)\)\s*$/m.exec(text) ?? [];
  const id = username ?? key.slice(blackboardTitle.length || key.lastIndexOf("_") + 1);
  submission.record = { ...submission.record, key: id, students: [{ id, fullName }] };
  // Blackboard changes some characters of a file's name, and gives the real one here.
  for (const [, original, stored] of text.matchAll(/Original filename: *(.+)\s+Filename: *(.+)/g)) {
    const file = files.find(({ path }) => posix.basename(path).normalize() === stored.trim().normalize());
    if (file) file.ownPath = posix.basename(original.trim().replaceAll("\\", "/")).normalize();
  }
  return submission;
}

/** Up to and including an underscore. Empty for fewer than two keys. */
function sharedPrefix(keys: string[]): string {
  if (keys.length < 2) return "";
  const prefixes = [...keys[0].matchAll(/_/g)].map(({ index }) => keys[0].slice(0, index + 1));
  return prefixes.reverse().find((prefix) => keys.every((key) => key.startsWith(prefix))) ?? "";
}

type Records = Submission["record"][];

/** The files that list the students of a whole download. `apply` returns whether the file was one. */
const ROSTERS = [
  { system: "gradescope", fileName: "submission_metadata.yml", apply: applyGradescopeMetadata },
  { system: "classroom", fileName: "grades.csv", apply: applyClassroomGrades },
];

const text = z.string().nullish();
const gradescopeSchema = z.record(
  z.string(),
  z.object({ ":submitters": z.array(z.object({ ":name": text, ":sid": text, ":email": text })) }),
);

async function applyGradescopeMetadata(yaml: string, records: Records): Promise<boolean> {
  // Loading this package would delay every command of the arena.
  const { parse: parseYaml } = await import("yaml");
  // The failsafe schema reads every value as text, so an id keeps its leading zeros.
  const metadata = gradescopeSchema.parse(parseYaml(yaml, { schema: "failsafe", logLevel: "error" }));
  for (const record of records) {
    const submitters = metadata[`submission_${record.key}`]?.[":submitters"];
    if (!submitters) continue;
    record.students = submitters.map((submitter) => ({
      id: submitter[":sid"] || undefined,
      fullName: submitter[":name"] || undefined,
      email: submitter[":email"] || undefined,
    }));
  }
  return true;
}

function applyClassroomGrades(csv: string, records: Records): boolean {
  if (!/student.repository.name/i.test(csv)) return false;
  const options = { columns: true as const, skip_empty_lines: true, trim: true, delimiter: [",", ";", "\t"] };
  const rows = parseCsv<Record<string, string | undefined>>(csv, options);
  if (rows.some((row) => row.student_repository_name === undefined))
    throw new Error("its first line is not its header");
  for (const record of records) {
    const members = rows.filter((row) => row.student_repository_name === record.key);
    if (members.length === 0) continue;
    record.students = members.map((row) => ({ id: row.roster_identifier || row.github_username }));
    record.group = members[0].group_name || undefined;
  }
  return true;
}

/** How each course system names what a student handed in. docs/hand-ins.md shows the forms. */
import type { CourseSystem, Student } from "../store/students.js";

/** What a file's path says. */
export interface Origin {
  system: CourseSystem;
  /** The same for all the files of one submitter. */
  key: string;
  student: Student;
  late: boolean | null;
  /** The student's own path for the file. Undefined for a file that the system wrote. */
  ownPath: string | undefined;
  /** The submitter's folder, where there is one. */
  folder?: string;
  /** The time of the attempt. It sorts as text, unless `hasUnreadDate`. */
  attempt?: string;
  hasUnreadDate?: boolean;
  /** Canvas numbers files in the order in which they were uploaded. */
  uploadNumber?: number;
  /** The less likely meaning of a name of Canvas's that has two. */
  otherReading?: Origin;
}

/** The group of the students who have none has no number. */
const MOODLE = /^(.*?)(?:_(\d+))?_assignsubmission_([a-z]+)(?:_(.*))?$/;
const BLACKBOARD = /^(.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$/;
/** The ids of the student and the assignment, the student's name, and a date in the instructor's language. */
const BRIGHTSPACE = /^(\d+)-\d+ - (.+?) - ((?:(?! - ).)*\b20\d\d\b(?:(?! - ).)*?)(?: - (.+)|(\.zip))?$/;
const CANVAS_ANONYMOUS = /^(LATE_)?anon_([A-Za-z\d]{5})_(?:(\d{3,})_(.+)|(?:text|link)\.html)$/;
/** Canvas writes the student's name in lower case and without spaces, in whatever script it has. */
const CANVAS = /^([^A-Z\s]*?)(_LATE|_late)?_(\d+)_(?:(\d{3,})_(.+)|(?:text|link)\.html)$/u;
/** Canvas takes `_1_` out of a name, but leaves the `_1` at the end of a group's. */
const CANVAS_NUMBERED_GROUP = /^([^A-Z\s]*?_\d+)(_LATE|_late)?_(\d+)_(?:(\d{3,})_(.+)|(?:text|link)\.html)$/u;

/** `rootName` is the name of the hand-in folder itself. Undefined for a path that no system made. */
export function originOf(path: string, rootName = ""): Origin | undefined {
  const parts = path.split("/");
  for (const [i, part] of parts.entries()) {
    const rest = parts.slice(i + 1).join("/");
    const origin = rest
      ? originOfFolder(part.normalize(), parts[i - 1] ?? rootName, rest)
      : originOfFile(part.normalize());
    if (origin) return rest ? { ...origin, folder: parts.slice(0, i + 1).join("/") } : origin;
  }
  return undefined;
}

function originOfFolder(name: string, parent: string, ownPath: string): Origin | undefined {
  if (/^submission_\d+$/.test(name)) {
    return { system: "gradescope", key: name.slice("submission_".length), student: {}, late: null, ownPath };
  }
  // Unpacking a student's zip in place leaves a folder with the zip's prefix.
  const prefixed = originOfFile(name);
  if (prefixed?.system === "moodle" && MOODLE.exec(name)?.[3] !== "file") return prefixed;
  const inside = (origin: Origin): Origin => ({
    ...origin,
    ownPath: origin.ownPath ? `${origin.ownPath}/${ownPath}` : ownPath,
    otherReading: origin.otherReading && inside(origin.otherReading),
  });
  if (prefixed) return inside(prefixed);
  const repositoryPrefix = /^(.+-)submissions$/.exec(parent)?.[1];
  if (!repositoryPrefix || !name.startsWith(repositoryPrefix)) return undefined;
  return { system: "classroom", key: name, student: { id: name.slice(repositoryPrefix.length) }, late: null, ownPath };
}

function originOfFile(name: string): Origin | undefined {
  const brightspace = BRIGHTSPACE.exec(name);
  if (brightspace) {
    // The export of the gradebook lacks this id, so only the name can find the student there.
    const [, key, fullName, date, ownName, ending] = brightspace;
    const ownPath = ending ? `hand-in${ending}` : ownName;
    const time = sortableTime(date);
    const attempt = { attempt: time ?? date, hasUnreadDate: time === undefined };
    return { system: "brightspace", key, student: { fullName }, late: null, ownPath, ...attempt };
  }
  const moodle = MOODLE.exec(name);
  if (moodle) {
    const [, fullName, id, plugin, ownPath] = moodle;
    const student = fullName === "Participant" ? { id } : { id, fullName };
    return {
      system: "moodle",
      key: id ?? fullName,
      student,
      late: null,
      ownPath: (plugin === "file" && ownPath) || undefined,
    };
  }
  const blackboard = BLACKBOARD.exec(name);
  if (blackboard) {
    // The key still starts with the assignment's title. Either may hold underscores, so one name cannot split them.
    const [, key, attempt, ownPath] = blackboard;
    return { system: "blackboard", key, student: {}, late: null, ownPath, attempt };
  }
  const anonymous = CANVAS_ANONYMOUS.exec(name);
  if (anonymous) {
    const [, late, code, upload, ownPath] = anonymous;
    return { system: "canvas", key: `anon_${code}`, student: {}, late: !!late, ownPath, uploadNumber: Number(upload) };
  }
  const [usual, numbered] = [CANVAS, CANVAS_NUMBERED_GROUP].map((form) => canvasOrigin(form.exec(name)));
  if (!usual || !numbered || numbered.student.fullName !== `${usual.student.fullName}_${usual.key}`) return usual;
  // A number of one or two digits is more often a group's than a student's. Grading asks the gradebook.
  return usual.key.length < 3 ? { ...numbered, otherReading: usual } : { ...usual, otherReading: numbered };
}

const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/** Reads "Jan 5, 2026 130 PM" and "5 January, 2026 1330". Undefined for any other form. */
function sortableTime(date: string): string | undefined {
  const monthFirst = date.toLowerCase().replace(/^(\d+) ([a-z.]+)/, "$2 $1");
  const parts = /^([a-z]{3})[a-z.]* (\d\d?),? (\d{4}),? (\d\d?)[:_]?(\d\d)\s?([ap]m)?$/.exec(monthFirst);
  if (!parts || !MONTHS.includes(parts[1])) return undefined;
  const [day, year, hour, minute] = parts.slice(2, 6).map(Number);
  const hourOfDay = parts[6] ? (hour % 12) + (parts[6] === "pm" ? 12 : 0) : hour;
  const time = new Date(Date.UTC(year, MONTHS.indexOf(parts[1]), day, hourOfDay, minute));
  return time.toISOString().slice(0, 16).replace("T", " ");
}

function canvasOrigin(parts: RegExpExecArray | null): Origin | undefined {
  if (!parts) return undefined;
  const [, fullName, late, id, upload, ownPath] = parts;
  return { system: "canvas", key: id, student: { id, fullName }, late: !!late, ownPath, uploadNumber: Number(upload) };
}

/**
 * Where a name has two readings, the download's other names may rule one out. An id has one name, and a file's number
 * is that of one file.
 */
export function settleReadings<T extends Origin>(origins: readonly T[]): T[] {
  const submitter = ({ key, student }: Origin): string => `${key} ${student.fullName}`;
  const certain = new Set(origins.filter(({ otherReading }) => !otherReading).map(submitter));
  const names = new Map<string, Set<string | undefined>>();
  const uploads = new Map<number | undefined, number>();
  for (const { system, key, student, uploadNumber, folder } of origins) {
    if (system !== "canvas") continue;
    names.set(key, (names.get(key) ?? new Set()).add(student.fullName));
    if (!folder) uploads.set(uploadNumber, (uploads.get(uploadNumber) ?? 0) + 1);
  }
  return origins.map((origin) => {
    const { otherReading, key, uploadNumber } = origin;
    if (!otherReading || certain.has(submitter(origin))) return origin;
    const clashes = (names.get(key)?.size ?? 0) > 1 || (uploads.get(uploadNumber) ?? 0) > 1;
    return clashes || certain.has(submitter(otherReading)) ? { ...origin, ...otherReading } : origin;
  });
}

/** A student's or a group's name as Moodle puts it in a file's name, in lower case and with single spaces. */
export function moodleSpelling(name: string): string {
  // Moodle may write & as &amp; before it drops the &. Windows has no ? or * in a file's name.
  const kept = name.replaceAll("_", " ").replace(/(amp|lt|gt);|[&<>"`|':\\/?*]/g, "");
  return kept.replace(/\s+/g, " ").trim().normalize().toLowerCase();
}

const COPY_SUFFIX = /(?:-\d{1,3}|-[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}| ?\(\d+\))+(?=(?:\.\w+)?$)/i;

/** Without what Canvas or a browser adds to a name that it has seen before: `-1`, a UUID or ` (1)`. */
export function withoutCopySuffix(path: string): string {
  return path.replace(COPY_SUFFIX, "");
}

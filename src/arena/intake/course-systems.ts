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
  /** Blackboard's time of the attempt, which sorts as text. */
  attempt?: string;
  /** Canvas numbers files in the order in which they were uploaded. */
  uploadNumber?: number;
}

const MOODLE = /^(.*?)_(\d+)_assignsubmission_([a-z]+)(?:_(.*))?$/;
const BLACKBOARD = /^(.+?)_attempt_(\d{4}(?:-\d\d){5})(?:_(.+)|\.txt)$/;
const CANVAS_ANONYMOUS = /^(LATE_)?anon_([A-Za-z\d]{5})_(?:(\d{3,})_(.+)|(?:text|link)\.html)$/;
/** Canvas writes the student's name in lower case and without spaces, in whatever script it has. */
const CANVAS = /^([^A-Z\s]*?)(_LATE|_late)?_(\d+)_(?:(\d{3,})_(.+)|(?:text|link)\.html)$/u;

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
  if (prefixed) return { ...prefixed, ownPath: prefixed.ownPath ? `${prefixed.ownPath}/${ownPath}` : ownPath };
  const repositoryPrefix = /^(.+-)submissions$/.exec(parent)?.[1];
  if (!repositoryPrefix || !name.startsWith(repositoryPrefix)) return undefined;
  return { system: "classroom", key: name, student: { id: name.slice(repositoryPrefix.length) }, late: null, ownPath };
}

function originOfFile(name: string): Origin | undefined {
  const moodle = MOODLE.exec(name);
  if (moodle) {
    const [, fullName, id, plugin, ownPath] = moodle;
    const student = fullName === "Participant" ? { id } : { id, fullName };
    return { system: "moodle", key: id, student, late: null, ownPath: (plugin === "file" && ownPath) || undefined };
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
  const canvas = CANVAS.exec(name);
  if (!canvas) return undefined;
  const [, fullName, late, id, upload, ownPath] = canvas;
  return { system: "canvas", key: id, student: { id, fullName }, late: !!late, ownPath, uploadNumber: Number(upload) };
}

const COPY_SUFFIX = /(?:-\d{1,3}|-[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}| ?\(\d+\))+(?=(?:\.\w+)?$)/i;

/** Without what Canvas or a browser adds to a name that it has seen before: `-1`, a UUID or ` (1)`. */
export function withoutCopySuffix(path: string): string {
  return path.replace(COPY_SUFFIX, "");
}

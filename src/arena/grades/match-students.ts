/** Joins a hand-in to rows of the gradebook. It never goes by likeness, since a wrong grade is worse than none. */
import { quote } from "../../common/errors.js";
import { nameKey } from "../intake/hand-ins.js";
import type { CourseSystem, HandInRecord, Student } from "../store/students.js";
import { columnsTitled, type Gradebook, type StudentRow } from "./gradebook.js";
import { cellText } from "./sheet.js";

/** The columns that hold each system's ids. The other systems' ids may be in any column of ids, logins or names. */
const ID_TITLES: Partial<Record<CourseSystem, string[]>> = {
  canvas: ["id"],
  moodle: ["identifier"],
  blackboard: ["username"],
  gradescope: ["sid", "sisuserid", "studentid", "idnumber"],
};

/** For one of a hand-in's students. With a `problem`, `rows` are those that it might be, and none may get its grade. */
export interface Match {
  rows: StudentRow[];
  problem?: string;
}

export class StudentMatcher {
  /** For each column, the rows by their text. */
  readonly #indexes = new Map<number, Map<string, StudentRow[]>>();

  constructor(private readonly gradebook: Gradebook) {}

  /** Whether the gradebook has a column for this system's ids. */
  hasIdsOf(system: CourseSystem): boolean {
    return this.#idColumns(system).length > 0;
  }

  match(handIn: HandInRecord): Match[] {
    const students = handIn.students.length > 0 ? handIn.students : [{}];
    return students.map((student) => this.#matchMoodleGroup(handIn, student) ?? this.#matchStudent(handIn, student));
  }

  #matchStudent({ system, entrant }: HandInRecord, { id, email, fullName }: Student): Match {
    const { identityColumns } = this.gradebook;
    if (id && this.hasIdsOf(system)) {
      // Moodle's worksheet has "Participant 7001", in the instructor's language.
      const rows =
        system === "moodle"
          ? this.gradebook.students.filter((row) =>
              this.#idColumns(system).some((column) => cellText(row, column).replace(/^\D+/, "") === id),
            )
          : this.#rowsWith([id], this.#idColumns(system));
      return onlyRow(rows, `the id ${quote(id)}`);
    }
    if (email) return onlyRow(this.#rowsWith([email], identityColumns), `the address ${quote(email)}`);
    if (id) return { rows: [], problem: `the gradebook has no column for ${system}'s ids` };
    // Students choose their programs' names, so only the instructor's own folder can be trusted to use logins.
    if (system !== "plain" && !fullName) return { rows: [], problem: "the download does not say whose it is" };
    const names = [system === "plain" ? entrant : null, fullName].flatMap((name) => name || []);
    return onlyRow(this.#rowsWith(names, identityColumns), `the login, id or name ${names.map(quote).join(" or ")}`);
  }

  /** Moodle names a group's hand-in just as it names a student's, and the group's number may be some student's too. */
  #matchMoodleGroup(handIn: HandInRecord, student: Student): Match | undefined {
    const [column] = columnsTitled(this.gradebook.titles, ["group"]);
    if (handIn.system !== "moodle" || column === undefined) return undefined;
    const label = student.fullName ?? handIn.group ?? "";
    const members = this.#rowsWith([label], [column]);
    if (members.length > 0) return { rows: members };
    const { rows } = this.#matchStudent(handIn, student);
    const isOfAnother = (row: StudentRow): boolean =>
      cellText(row, column) !== "" &&
      cellText(row, column) !== handIn.group &&
      !nameKey(label).endsWith(nameKey(row.name));
    return rows.some(isOfAnother) ? { rows, problem: `no group or student is named ${quote(label)}` } : undefined;
  }

  #idColumns(system: CourseSystem): number[] {
    const { titles, idColumn, identityColumns } = this.gradebook;
    if (idColumn !== undefined) return [idColumn];
    const wanted = ID_TITLES[system];
    return wanted ? columnsTitled(titles, wanted) : identityColumns;
  }

  #rowsWith(texts: readonly string[], columns: readonly number[]): StudentRow[] {
    const rows = columns.flatMap((column) => texts.flatMap((text) => this.#indexOf(column).get(nameKey(text)) ?? []));
    return [...new Set(rows)];
  }

  #indexOf(column: number): Map<string, StudentRow[]> {
    const known = this.#indexes.get(column);
    if (known) return known;
    const index = new Map<string, StudentRow[]>();
    for (const row of this.gradebook.students) {
      const key = nameKey(cellText(row, column));
      if (key === "") continue;
      if (!index.has(key)) index.set(key, []);
      index.get(key)?.push(row);
    }
    this.#indexes.set(column, index);
    return index;
  }
}

function onlyRow(rows: StudentRow[], sought: string): Match {
  if (rows.length === 1) return { rows };
  if (rows.length === 0) return { rows, problem: `no student has ${sought}` };
  return { rows, problem: `lines ${rows.map(({ line }) => line).join(", ")} each have ${sought}` };
}

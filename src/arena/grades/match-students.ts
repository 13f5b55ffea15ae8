/** Joins hand-ins to rows of the gradebook. It never goes by likeness, since a wrong grade is worse than none. */
import { InputError, quote } from "../../common/errors.js";
import { moodleSpelling, originOf } from "../intake/course-systems.js";
import { nameKey } from "../intake/hand-ins.js";
import type { CourseSystem, HandInRecord, Student, Teams } from "../store/students.js";
import { columnsTitled, type Gradebook, type StudentRow } from "./gradebook.js";
import { cellText } from "./sheet.js";

/** The columns that hold each system's ids. The other systems' ids may be in any column of ids, logins or names. */
const ID_TITLES: Partial<Record<CourseSystem, string[]>> = {
  canvas: ["id"],
  moodle: ["identifier"],
  blackboard: ["username"],
  gradescope: ["sid", "sisuserid", "studentid", "idnumber"],
};

/** With a `problem`, `rows` are those that it might be, and none may get the hand-in's grade. */
interface Found {
  rows: StudentRow[];
  problem?: string;
}

/** For one student or group of a hand-in, or for one member of its team. */
export interface Match extends Found {
  handIn: HandInRecord;
}

/** A name in teams.csv. It is an entrant's, or else a student's. */
interface Member {
  name: string;
  isEntrant: boolean;
  /** The students who have it as an id, a login or a name. */
  rows: StudentRow[];
  /** Those of the entrant, or of the student's own hand-ins. */
  matches: Match[];
}

export class StudentMatcher {
  readonly #idColumnsBySystem = new Map<CourseSystem, number[]>();
  /** For each way to spell a cell, and each column, the rows by their text. */
  readonly #indexes = new Map<(text: string) => string, Map<string, StudentRow[]>[]>();

  #rowsByWords: Map<string, { row: StudentRow }[]> | undefined;
  readonly #ownMatches: Match[];
  readonly #membersByTeam = new Map<string, Member[]>();

  constructor(
    private readonly gradebook: Gradebook,
    handIns: readonly HandInRecord[],
    private readonly teams: Teams,
  ) {
    this.#refuseUnknownGroupColumn(handIns);
    const own = handIns.flatMap((handIn) =>
      (handIn.students.length > 0 ? handIn.students : [{}]).map((student) => ({
        handIn,
        ...this.#findStudent(handIn, student),
      })),
    );
    this.#ownMatches = own;
    const byEntrant = groupBy(own, ({ handIn }) => nameKey(handIn.entrant ?? ""));
    const sure = own.flatMap((match) => (match.problem ? [] : match.rows.map((row) => ({ row, match }))));
    const byRow = groupBy(sure, ({ row }) => row);
    for (const [team, list] of groupBy(teams.values(), ({ team }) => team)) {
      const members = list.map(({ name }): Member => {
        const rows = this.#rowsWith([name], gradebook.identityColumns);
        const asEntrant = byEntrant.get(nameKey(name));
        const asStudent = rows.length === 1 ? byRow.get(rows[0])?.map(({ match }) => match) : undefined;
        return { name, rows, isEntrant: asEntrant !== undefined, matches: asEntrant ?? asStudent ?? [] };
      });
      this.#membersByTeam.set(team, members);
    }
  }

  /** Whether the gradebook has a column for this system's ids. */
  hasIdsOf(system: CourseSystem): boolean {
    return this.#idColumns(system).length > 0;
  }

  /** The team that names this entrant, or else the only one that names any of its students. */
  teamOf(entrant: string): string | undefined {
    const named = this.teams.get(nameKey(entrant));
    if (named) return named.team;
    const teams = [...this.#membersByTeam].filter(([, members]) =>
      members.some(({ matches }) => matches.some(({ handIn }) => handIn.entrant === entrant)),
    );
    return teams.length === 1 ? teams[0][0] : undefined;
  }

  /** The hand-ins that are surely this student's own or their group's. A teammate's are not among them. */
  handInsOf(row: StudentRow): HandInRecord[] {
    return this.#ownMatches.filter(({ rows, problem }) => !problem && rows.includes(row)).map(({ handIn }) => handIn);
  }

  /** Every hand-in has at least one match. `grades` are those that games have earned, by entrant. */
  matchAll(grades: ReadonlyMap<string, number>): Match[] {
    const teammates = [...this.#membersByTeam].flatMap(([team, members]) => matchTeam(team, members, grades));
    return [...this.#ownMatches, ...teammates];
  }

  #findStudent(handIn: HandInRecord, student: Student): Found {
    const { system, entrant, path } = handIn;
    const { id, email, fullName } = student;
    const { identityColumns } = this.gradebook;
    if (system === "moodle") return this.#findInMoodle(student);
    if (system === "brightspace") return this.#findInBrightspace(fullName ?? "");
    if (id && this.hasIdsOf(system)) {
      return (system === "canvas" && this.#findAmongCanvasReadings(path, id)) || this.#findById(system, id);
    }
    if (email) return onlyRow(this.#rowsWith([email], identityColumns), `the address ${quote(email)}`);
    if (id) return { rows: [], problem: `the gradebook has no column for ${system}'s ids` };
    // Students choose their programs' names, so only the instructor's own folder can be trusted to use logins.
    if (system !== "plain" && !fullName) return { rows: [], problem: "the download does not say whose it is" };
    const names = [system === "plain" ? entrant : null, fullName].flatMap((name) => name || []);
    return onlyRow(this.#rowsWith(names, identityColumns), `the login, id or name ${names.map(quote).join(" or ")}`);
  }

  #findById(system: CourseSystem, id: string): Found {
    const spell = system === "moodle" ? participantNumber : idSpelling;
    return onlyRow(this.#rowsWith([id], this.#idColumns(system), spell), `the id ${quote(id)}`);
  }

  /**
   * Undefined unless the file's name can be read in two ways. In `red_1_1001_5001_…`, the 1 is a student's id only if
   * that student is called Red. Otherwise it may be the end of a group's name.
   */
  #findAmongCanvasReadings(path: string, id: string): Found | undefined {
    const origin = originOf(path);
    if (!origin?.otherReading) return undefined;
    const [first, second] = [origin, origin.otherReading]
      .sort((a, b) => (a.student.fullName ?? "").length - (b.student.fullName ?? "").length)
      .map(({ key, student }) => ({ key, name: student.fullName ?? "", ...this.#findById("canvas", key) }));
    // Canvas runs the parts of a name together, and not always in the gradebook's order.
    const letters = (name: string): string => (nameKey(name).match(/\p{L}/gu) ?? []).sort().join("");
    if (first.rows.some(({ name }) => letters(name) === letters(first.name))) return first;
    if (second.rows.length > 0 && ([id, origin.key].includes(second.key) || first.rows.length === 0)) return second;
    const problem = `its file's name does not show whether the id is ${first.key} or ${second.key}`;
    return {
      rows: [],
      problem: `${problem}; put the entrant and its students' ids in one team of teams.csv, and run again`,
    };
  }

  /**
   * Moodle names a group's hand-in just as it names a student's, and the group's number may be some student's too.
   * So a number counts as a student's only where that student also has the name that stands beside it.
   */
  #findInMoodle({ id, fullName }: Student): Found {
    const { groupColumn, nameColumns } = this.gradebook;
    const members = groupColumn === undefined ? [] : this.#rowsWith([fullName ?? ""], [groupColumn], moodleSpelling);
    const groups = [...new Set(members.map((row) => cellText(row, groupColumn)))];
    if (groups.length === 1) return { rows: members };
    if (groups.length > 1) {
      return { rows: members, problem: `Moodle gives the files of ${groups.map(quote).join(" and ")} one name` };
    }
    if (id && this.hasIdsOf("moodle")) {
      const found = this.#findById("moodle", id);
      if (!fullName || found.rows.some((row) => this.#hasMoodleName(row, fullName, id))) return found;
      return { rows: [], problem: `no group is named ${quote(fullName)}, and no student has that name and id ${id}` };
    }
    if (id) return { rows: [], problem: "the gradebook has no column for moodle's ids" };
    return onlyRow(this.#rowsWith([fullName ?? ""], nameColumns), `the group or name ${quote(fullName ?? "")}`);
  }

  /** The export lacks the id in the files' names. Some schools put a login or their own id beside the name there. */
  #findInBrightspace(label: string): Found {
    const { students, identityColumns } = this.gradebook;
    this.#rowsByWords ??= groupBy(
      students.flatMap((row) => {
        const ids = identityColumns.map((column) => cellText(row, column));
        return [...new Set(["", ...ids].map((id) => sortedWords(`${row.name} ${id}`)))].map((words) => ({
          row,
          words,
        }));
      }),
      ({ words }) => words,
    );
    const rows = (this.#rowsByWords.get(sortedWords(label)) ?? []).map(({ row }) => row);
    return onlyRow(rows, `the name ${quote(label)}`);
  }

  /** The name may be in any cell, since the titles are in the instructor's language. */
  #hasMoodleName(row: StudentRow, label: string, id: string): boolean {
    const afterHyphens = [...label.matchAll(/-(?=.*\p{L})/gu)].map(({ index }) => label.slice(index + 1));
    // An anonymous hand-in has the word for "Participant", and older versions put a group and a hyphen first.
    const names = [label, ...afterHyphens].flatMap((name) => [name, `${name} ${id}`]);
    const cells = row.cells.filter((_, column) => column !== this.gradebook.groupColumn);
    return [row.name, ...cells].some((cell) => names.some((name) => hasSameWords(cell, name)));
  }

  /** Stops where a column has the hand-ins' names, but in other rows than their numbers give, as a column of groups does. */
  #refuseUnknownGroupColumn(handIns: readonly HandInRecord[]): void {
    const { titles, groupColumn, identityColumns, students } = this.gradebook;
    const labels = handIns.flatMap(({ system, students }) => (system === "moodle" ? students : []));
    if (groupColumn !== undefined || labels.length === 0) return;
    const names = new Set(labels.map(({ fullName = "" }) => moodleSpelling(fullName)).filter(Boolean));
    for (const [column, title] of titles.entries()) {
      if (identityColumns.includes(column)) continue;
      if (!students.some((row) => row.cells[column] && names.has(moodleSpelling(cellText(row, column))))) continue;
      const isOwn = labels.flatMap(({ id = "", fullName = "" }) => {
        const rows = this.#rowsWith([fullName], [column], moodleSpelling);
        return rows.length > 0 ? [rows.length === 1 && rows[0] === this.#findById("moodle", id).rows[0]] : [];
      });
      if (this.hasIdsOf("moodle") && isOwn.filter(Boolean).length <= isOwn.length / 2) {
        throw new InputError(`the hand-ins seem to be those of the groups in the column ${quote(title)}`, {
          code: "no-group-column",
        });
      }
    }
  }

  #idColumns(system: CourseSystem): number[] {
    const { titles, idColumn, identityColumns } = this.gradebook;
    if (idColumn !== undefined) return [idColumn];
    const wanted = ID_TITLES[system];
    const columns = this.#idColumnsBySystem.get(system) ?? (wanted ? columnsTitled(titles, wanted) : identityColumns);
    this.#idColumnsBySystem.set(system, columns);
    return columns;
  }

  #rowsWith(texts: readonly string[], columns: readonly number[], spell = idSpelling): StudentRow[] {
    const indexes = this.#indexes.get(spell) ?? [];
    this.#indexes.set(spell, indexes);
    const keys = texts.map((text) => spell(text)).filter(Boolean);
    const rows = columns.flatMap((column) => {
      indexes[column] ??= groupBy(this.gradebook.students, (row) => spell(cellText(row, column)));
      return keys.flatMap((key) => indexes[column].get(key) ?? []);
    });
    return [...new Set(rows)];
  }
}

/** The members who have no program of their own share the team's best. */
function matchTeam(team: string, members: readonly Member[], grades: ReadonlyMap<string, number>): Match[] {
  // A program that earned no grade comes last, and only a hand-in that was left out comes after it.
  const gradeOf = ({ handIn }: Match): number => (handIn.entrant === null ? -2 : (grades.get(handIn.entrant) ?? -1));
  const all = members.flatMap(({ matches }) => matches).sort((a, b) => gradeOf(b) - gradeOf(a));
  const handIn = all.at(0)?.handIn ?? { entrant: null, system: "plain", path: team, students: [], late: null };
  const played = new Set(all.flatMap(({ handIn, rows, problem }) => (problem || !handIn.entrant ? [] : rows)));
  const students = members.filter(({ isEntrant, rows }) => !isEntrant && rows.length === 1);
  const named = new Set(students.map(({ rows }) => rows[0]));

  const unclear = members.flatMap(({ name, isEntrant, rows }): Match[] => {
    const listed = (why: string): Match[] => [
      { handIn, rows: [], problem: `${quote(name)}, of the team ${quote(team)}, ${why}` },
    ];
    if (rows.length !== 1) {
      return isEntrant ? [] : listed(`fits ${rows.length > 0 ? linesOf(rows) : "no entrant and no student"}`);
    }
    // A student may have named a program after a classmate's login.
    return named.has(rows[0]) || played.has(rows[0]) ? [] : listed(`is the entrant, and not ${quote(rows[0].name)}`);
  });
  // A team's programs all have its best grade, unless one of them belongs to another team as well.
  if (new Set(all.map(gradeOf).filter((grade) => grade >= 0)).size > 1) {
    const problem = `the team ${quote(team)} shares a program with another team; correct teams.csv, and run again`;
    return [...unclear, { handIn, rows: [...new Set([...named, ...played])], problem }];
  }
  const rows = [...named].filter((row) => !played.has(row));
  return all.length > 0 ? [...unclear, { handIn, rows }] : unclear;
}

/** Brightspace's export has a # before each id and login. */
function idSpelling(text: string): string {
  return nameKey(text.replace(/^#/, ""));
}

function sortedWords(text: string): string {
  return (moodleSpelling(text).match(/\p{L}+|\d+/gu) ?? []).sort().join(" ");
}

/** Moodle's worksheet has "Participant 7001", in the instructor's language. */
function participantNumber(text: string): string {
  return text.replace(/^\D+/, "");
}

/** In any order. A cell that was not saved as Unicode has lost its accented letters, so those are not compared. */
function hasSameWords(cell: string, name: string): boolean {
  const readable = (text: string): string => (cell.includes("\ufffd") ? text.replace(/[^ -~]/g, "") : text);
  const words = (text: string): string => sortedWords(readable(moodleSpelling(text)));
  return cell !== "" && words(cell) !== "" && words(cell) === words(name);
}

/** `Map.groupBy`, which Node 20 lacks. */
function groupBy<T, Key>(items: Iterable<T>, keyOf: (item: T) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key)?.push(item);
  }
  return groups;
}

function linesOf(rows: readonly StudentRow[]): string {
  return `lines ${rows.map(({ line }) => line).join(", ")}`;
}

function onlyRow(rows: StudentRow[], sought: string): Found {
  if (rows.length === 1) return { rows };
  if (rows.length === 0) return { rows, problem: `no student has ${sought}` };
  return { rows, problem: `${linesOf(rows)} each have ${sought}` };
}

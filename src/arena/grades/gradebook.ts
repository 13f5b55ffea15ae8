/** Finds the header, the students and the column to fill in a course system's export or a plain CSV file. */
import { InputError, quote } from "../../common/errors.js";
import { findKnownHeader } from "../../common/table/rows.js";
import { nameKey } from "../intake/hand-ins.js";
import { cellText, type Row, Sheet } from "./sheet.js";

/** The header is among this many rows at the top. */
const TOP_ROWS = 100;

/** Titles are compared as `titleKey` gives them. Each list is in order of preference. */
const ID_TITLES = [
  "id",
  "identifier",
  "username",
  "sid",
  "studentid",
  "sisuserid",
  "idnumber",
  "userid",
  "orgdefinedid",
];
const LOGIN_TITLES = ["sisloginid", "login", "email", "emailaddress", "githubusername", "rosteridentifier"];
const NAME_TITLES = ["student", "fullname", "name", "studentname"];
const IDENTITY_TITLES = [...ID_TITLES, ...LOGIN_TITLES, ...NAME_TITLES];

/** Canvas's ` (9001)`, Blackboard's ` [Total Pts: 100 Score] |9001`, and Brightspace's ` Points Grade <Numeric …>`. */
const TITLE_SUFFIX = / ?(\(\d+\)|(\[[^[\]]*\] ?)?\|\d+|Points Grade( <.*>)?)$/;
/** The rows of Canvas's export that have a name, but are not a student's. */
const POINTS_ROW = "Points Possible";
const TEST_STUDENTS = ["Student, Test", "Test Student"];

/** What Moodle and Blackboard put in a cell that has no grade yet. Blackboard may add an earlier attempt's points. */
const NO_GRADE = /^(-|Needs Grading ?(\([\d.,]+\))?)?$/i;

export interface StudentRow extends Row {
  name: string;
  id: string;
}

export interface Gradebook {
  sheet: Sheet;
  titles: string[];
  /** The column to fill. */
  column: number;
  /** The column that the caller named as holding the course system's ids. */
  idColumn: number | undefined;
  /** The columns of ids, logins and whole names. */
  identityColumns: number[];
  /** Those of `identityColumns` that hold whole names. */
  nameColumns: number[];
  /** The column of Moodle's worksheet that names each student's group. */
  groupColumn: number | undefined;
  students: StudentRow[];
  decimalMark: "." | ",";
  /** The most points that the column takes, where the file says. */
  maximum: number | undefined;
}

export function parseGradebook(file: Uint8Array, title: string, idTitle?: string, groupTitle?: string): Gradebook {
  const identityTitles = idTitle === undefined ? IDENTITY_TITLES : [titleKey(idTitle), ...IDENTITY_TITLES];
  const { sheet, header, rows } = findTable(file, identityTitles);
  const titles = header.cells.map((_, each) => cellText(header, each));
  const column = findColumn(titles, title);
  const idColumn = idTitle === undefined ? undefined : findColumn(titles, idTitle);
  const identityColumns = columnsTitled(titles, identityTitles);
  const groupColumn =
    groupTitle === undefined ? columnsTitled(titles, ["group"]).at(0) : findColumn(titles, groupTitle);
  if ([...identityColumns, groupColumn].includes(column))
    throw new InputError(`${quote(titles[column])} says who a student is, so it takes no grades`);

  const nameColumns = columnsTitled(titles, NAME_TITLES);
  const nameParts = nameColumns.length === 0 ? columnsTitled(titles, ["lastname", "firstname"]) : [nameColumns[0]];
  const students: StudentRow[] = [];
  let pointsPossible = "";
  for (const row of rows) {
    if (row.cells.slice(titles.length).some((text) => text.trim() !== "")) {
      throw new InputError(
        `line ${row.line} has more cells than the header; put quotes around a cell that holds the separator`,
      );
    }
    const name = nameParts
      .map((part) => cellText(row, part))
      .filter(Boolean)
      .join(", ");
    const id = identityColumns.map((each) => cellText(row, each)).find(Boolean);
    const repeatsHeader = cellText(row, column) === titles[column];
    if (name === POINTS_ROW) pointsPossible = cellText(row, column);
    else if (id && !repeatsHeader && !TEST_STUDENTS.includes(name)) students.push({ ...row, name: name || id, id });
  }
  if (pointsPossible === "(read only)")
    throw new InputError(`${quote(titles[column])} is a total, which Canvas does not import`);

  const [maximumColumn] = columnsTitled(titles, ["maximumgrade"]);
  const moodleMaximum = students.length > 0 ? cellText(students[0], maximumColumn) : "";
  const titleMaximum = /(?:\[Total Pts: |MaxPoints:)([\d.,]+)/.exec(titles[column])?.[1] ?? "";
  const maximum = parseNumber(pointsPossible || moodleMaximum || titleMaximum);
  const otherColumns = [...titles.keys()].filter((each) => !identityColumns.includes(each));
  // Spreadsheets separate with semicolons where the comma is the decimal mark.
  const usualMark = sheet.separator === ";" ? "," : ".";
  const decimalMark = decimalMarkIn(rows, [column]) ?? decimalMarkIn(rows, otherColumns) ?? usualMark;
  return { sheet, titles, column, idColumn, identityColumns, nameColumns, groupColumn, students, decimalMark, maximum };
}

export function hasNoGrade(cell: string): boolean {
  return NO_GRADE.test(cell);
}

/**
 * What Moodle's worksheet says of a student's hand-in, since its download marks nothing. Any status but "Submitted for
 * grading" is passed on as it stands: that of a draft, and every status in another language.
 */
export function moodleStatus({ titles }: Gradebook, row: Row): { late?: boolean; status?: string } {
  const status = cellText(
    row,
    titles.findIndex((title) => title.toLowerCase() === "status"),
  );
  if (status.startsWith("Submitted for grading")) return { late: /\blate\b/.test(status) };
  return status === "" ? {} : { status };
}

/** `keys` are titles in lower case, without spaces or punctuation. The columns come in their order. */
export function columnsTitled(titles: readonly string[], keys: readonly string[]): number[] {
  const titleKeys = titles.map(titleKey);
  return [...new Set(keys)].flatMap((key) => [...titles.keys()].filter((column) => titleKeys[column] === key));
}

/** With either decimal mark. Undefined for any other text. */
export function parseNumber(text: string): number | undefined {
  return /^-?\d+([.,]\d+)?$/.test(text) ? Number(text.replace(",", ".")) : undefined;
}

function titleKey(title: string): string {
  return nameKey(title).replace(/[^\p{L}\p{N}]/gu, "");
}

/** The header is the first row with a title that identifies students. */
function findTable(file: Uint8Array, identityTitles: string[]): { sheet: Sheet; header: Row; rows: Row[] } {
  const isHeader = ({ cells }: Row): boolean =>
    cells.filter((text) => text.trim() !== "").length > 1 &&
    cells.some((text) => identityTitles.includes(titleKey(text)));
  const noHeader = new InputError(
    "it is not CSV text with a column titled ID, Identifier, Username, Login, Email or Name",
    { code: "no-id-column" },
  );
  const topRows = (delimiter: string): Row[] => new Sheet(file, delimiter, TOP_ROWS).rows;
  const { delimiter, at } = findKnownHeader(topRows, isHeader, noHeader);
  const sheet = new Sheet(file, delimiter);
  return { sheet, header: sheet.rows[at], rows: sheet.rows.slice(at + 1) };
}

/** A whole title wins over one that matches only without its suffix. */
function findColumn(titles: readonly string[], wanted: string): number {
  const key = nameKey(wanted.replace(/\s+/g, " ").trim());
  const named = [...titles.keys()].filter((column) => titles[column] !== "");
  const whole = named.filter((column) => nameKey(titles[column]) === key);
  const found =
    whole.length > 0 ? whole : named.filter((column) => nameKey(titles[column].replace(TITLE_SUFFIX, "")) === key);
  if (found.length === 1) return found[0];
  const list = (columns: number[]): string => columns.map((column) => JSON.stringify(titles[column])).join(", ");
  if (found.length === 0) {
    throw new InputError(
      `no column is titled ${quote(wanted)}, and none is ever added. The titles are ${list(named)}`,
      { code: "unknown-column" },
    );
  }
  const advice = whole.length > 0 ? "rename one" : "give the whole title";
  throw new InputError(`${quote(wanted)} fits the columns ${list(found)}; ${advice}`, { code: "ambiguous-column" });
}

/** The commoner mark. A number with three digits after it is no evidence, since those may be thousands. */
function decimalMarkIn(rows: readonly Row[], columns: readonly number[]): "." | "," | undefined {
  const counts = { ".": 0, ",": 0 };
  for (const row of rows) {
    for (const column of columns) {
      if (column >= row.cells.length) break;
      const text = cellText(row, column);
      if (/^-?\d+[.,](\d\d?|\d{4,})$/.test(text)) counts[text.includes(",") ? "," : "."]++;
    }
  }
  if (counts["."] + counts[","] === 0) return undefined;
  return counts[","] > counts["."] ? "," : ".";
}

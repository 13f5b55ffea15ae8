/** Finds the header, the students and the column to fill in a course system's export or a plain CSV file. */
import { CsvError } from "csv-parse/sync";
import { InputError, quote } from "../../common/errors.js";
import { nameKey } from "../intake/hand-ins.js";
import { cellText, type Row, Sheet } from "./sheet.js";

const SEPARATORS = [",", ";", "\t", "|"];

/** Titles are compared as `titleKey` gives them. Each list is in order of preference. */
const ID_TITLES = ["id", "identifier", "username", "sid", "studentid", "sisuserid", "idnumber", "userid"];
const LOGIN_TITLES = ["sisloginid", "login", "email", "emailaddress", "githubusername", "rosteridentifier"];
const NAME_TITLES = ["student", "fullname", "name", "studentname"];
const IDENTITY_TITLES = [...ID_TITLES, ...LOGIN_TITLES, ...NAME_TITLES];

/** Canvas's ` (9001)`, and Blackboard's ` [Total Pts: 100 Score] |9001`. */
const TITLE_SUFFIX = / ?(\(\d+\)|(\[[^[\]]*\] ?)?\|\d+)$/;
/** The rows of Canvas's export that have a name, but are not a student's. */
const POINTS_ROW = "Points Possible";
const TEST_STUDENTS = ["Student, Test", "Test Student"];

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
  students: StudentRow[];
  decimalMark: "." | ",";
  /** The most points that the column takes, where the file says. */
  maximum: number | undefined;
}

export function parseGradebook(file: Uint8Array, title: string, idTitle?: string): Gradebook {
  const identityTitles = idTitle === undefined ? IDENTITY_TITLES : [titleKey(idTitle), ...IDENTITY_TITLES];
  const { sheet, header, rows } = findTable(file, identityTitles);
  const titles = header.cells.map(({ text }) => text);
  const column = findColumn(titles, title);
  const idColumn = idTitle === undefined ? undefined : findColumn(titles, idTitle);
  const identityColumns = columnsTitled(titles, identityTitles);
  if (identityColumns.includes(column))
    throw new InputError(`${quote(titles[column])} says who a student is, so it takes no grades`);

  const [nameColumn] = columnsTitled(titles, NAME_TITLES);
  const nameParts = nameColumn === undefined ? columnsTitled(titles, ["lastname", "firstname"]) : [nameColumn];
  const students: StudentRow[] = [];
  let pointsPossible = "";
  for (const row of rows) {
    if (row.cells.slice(titles.length).some(({ text }) => text !== "")) {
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
  const blackboardMaximum = /\[Total Pts: ([\d.,]+)/.exec(titles[column])?.[1] ?? "";
  const maximum = parseNumber(pointsPossible || moodleMaximum || blackboardMaximum);
  const otherColumns = [...titles.keys()].filter((each) => !identityColumns.includes(each));
  // Spreadsheets separate with semicolons where the comma is the decimal mark.
  const usualMark = sheet.separator === ";" ? "," : ".";
  const decimalMark = decimalMarkIn(rows, [column]) ?? decimalMarkIn(rows, otherColumns) ?? usualMark;
  return { sheet, titles, column, idColumn, identityColumns, students, decimalMark, maximum };
}

/** `keys` are titles in lower case, without spaces or punctuation. The columns come in their order. */
export function columnsTitled(titles: readonly string[], keys: readonly string[]): number[] {
  return [...new Set(keys)].flatMap((key) => [...titles.keys()].filter((column) => titleKey(titles[column]) === key));
}

/** With either decimal mark. Undefined for any other text. */
export function parseNumber(text: string): number | undefined {
  return /^-?\d+([.,]\d+)?$/.test(text) ? Number(text.replace(",", ".")) : undefined;
}

function titleKey(title: string): string {
  return nameKey(title).replace(/[^\p{L}\p{N}]/gu, "");
}

/** The header is the first row with a title that identifies students, and the separator is the one that gives it soonest. */
function findTable(file: Uint8Array, identityTitles: string[]): { sheet: Sheet; header: Row; rows: Row[] } {
  const isHeader = ({ cells }: Row): boolean =>
    cells.filter(({ text }) => text !== "").length > 1 &&
    cells.some(({ text }) => identityTitles.includes(titleKey(text)));
  let problem = new InputError(
    "it is not CSV text with a column titled ID, Identifier, Username, Login, Email or Name",
    { code: "no-id-column" },
  );
  let best: { sheet: Sheet; at: number } | undefined;
  for (const separator of SEPARATORS) {
    try {
      const sheet = new Sheet(file, separator);
      const at = sheet.rows.findIndex(isHeader);
      if (at >= 0 && at < (best?.at ?? Infinity)) best = { sheet, at };
    } catch (error) {
      if (!(error instanceof CsvError)) throw error;
      problem = new InputError("a quotation mark is never closed");
    }
  }
  if (!best) throw problem;
  const { sheet, at } = best;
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
  const marks = rows.flatMap((row) =>
    columns.flatMap((column) => /^-?\d+([.,])(\d\d?|\d{4,})$/.exec(cellText(row, column))?.[1] ?? []),
  );
  if (marks.length === 0) return undefined;
  return marks.filter((mark) => mark === ",").length > marks.length / 2 ? "," : ".";
}

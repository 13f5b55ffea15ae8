/**
 * What each student is told in private: a page, and a short form of it in Moodle's worksheet. The reasons in the
 * instructor's report may name or quote classmates, so everything here is worded afresh from the student's own hand-ins.
 */
import { join } from "node:path";
import { escapeControlCharacters } from "../../common/control-characters.js";
import { plural } from "../../common/format.js";
import { explainFileError } from "../../common/node/file-errors.js";
import { writeAtomically } from "../../common/node/write-atomically.js";
import { shownName } from "../intake/pseudonyms.js";
import { publicConditions, publicGame } from "../publish/public-data.js";
import type { Feedback, FeedbackGame, PublicGame } from "../publish/public-types.js";
import { formatFeedbackPage } from "../publish/results-page.js";
import { readRecord } from "../store/stored-games.js";
import type { HandInRecord } from "../store/students.js";
import type { Verdict } from "./assign-grades.js";
import { columnsTitled, type Gradebook, type StudentRow } from "./gradebook.js";
import type { Results } from "./read-results.js";
import { describeItem } from "./rubric.js";
import type { Grade, Scale } from "./scale.js";
import type { CellChange } from "./sheet.js";

export interface StudentFeedback {
  row: StudentRow;
  file: string;
  /** The short form. */
  comment: string;
}

export interface Student extends Verdict {
  row: StudentRow;
  /** Those that are surely the student's own, and not a teammate's. */
  handIns: HandInRecord[];
}

const MAX_STEM_LENGTH = 50;
const MAX_MESSAGE_IN_COMMENT = 200;

export async function writeFeedback(
  folder: string,
  students: readonly Student[],
  results: Results,
  scale: Scale,
): Promise<StudentFeedback[]> {
  const publicIds = new Map([...results.publish().recordIds].map(([shownId, recordId]) => [recordId, shownId]));
  const taken = new Set<string>();
  const written: StudentFeedback[] = [];
  for (const student of students) {
    const { games, records } = await readGames(student, results, publicIds);
    const feedback: Feedback = {
      ...publicConditions(results.settings),
      student: student.row.name,
      headline: headlineOf(student, scale),
      explanation: explain(student, results, scale),
      games,
    };
    const file = join(folder, takeFileName(student.row, taken));
    await writeAtomically(file, await formatFeedbackPage(feedback, records)).catch((error: unknown) => {
      throw explainFileError(error, `write ${file}`);
    });
    written.push({ row: student.row, file, comment: shortForm(feedback) });
  }
  return written;
}

/** The games of the student's own programs, and of a teammate's that earned the grade. Only the first have any text. */
async function readGames(
  { handIns, grade }: Student,
  { folder, games: all, pseudonyms }: Results,
  publicIds: ReadonlyMap<string, string>,
): Promise<{ games: FeedbackGame[]; records: PublicGame[] }> {
  const own = handIns.map(({ entrant }) => entrant);
  const games: FeedbackGame[] = [];
  const records: PublicGame[] = [];
  for (const summary of all) {
    const names = [summary.first, summary.second];
    const isOwn = names.map((name) => own.includes(name));
    const seat = isOwn.includes(true) ? isOwn.indexOf(true) : names.findIndex((name) => name === grade?.earnedBy);
    const id = publicIds.get(summary.id);
    if (seat < 0 || id === undefined) continue;
    const record = await readRecord(folder, summary.id);
    const ownText = (text: string, player: number): string => (isOwn[player] ? text : "");
    const output = record.output.map(ownText);
    const shown = publicGame(record, false, pseudonyms);
    const forfeits = shown.forfeits.map((each, i) => ({
      ...each,
      message: ownText(record.forfeits[i].message, each.player),
    }));
    records.push({ ...shown, id, output, forfeits, withheld: false });

    const [first, second] = names.map((name) => shownName(name, pseudonyms));
    const forfeit = forfeits.find(({ player }) => isOwn[player]);
    const undecided = record.winner === null && forfeits.length === 0 ? "drawn" : "lost";
    games.push({
      ...{ id, first, second, opponent: [second, first][seat] },
      opening: record.moves.slice(0, record.openingLength),
      result: record.winner === names[seat] ? "won" : undecided,
      forfeit: forfeit && `${forfeit.cause}: ${forfeit.message}`,
      printed: output.some((text) => text.trim() !== ""),
    });
  }
  // The schedule is in the order of the real names, which would help to undo the pseudonyms.
  const { compare } = new Intl.Collator("en", { numeric: true });
  games.sort((a, b) => compare(a.opponent, b.opponent) || compare(a.id, b.id));
  records.sort((a, b) => compare(a.id, b.id));
  return { games, records };
}

function headlineOf({ grade, kept }: Student, { range }: Scale): string {
  if (!grade) return "These games give you no grade";
  return `${kept ? "These games earn" : "Your grade is"} ${grade.grade} of ${range[1]}`;
}

function explain({ handIns, grade, kept }: Student, results: Results, scale: Scale): string[] {
  const lines = grade ? explainGrade(grade, results, scale) : [];
  if (kept) lines.unshift("The gradebook holds another entry for you, which was not changed.");
  if (grade && !handIns.some(({ entrant }) => entrant === grade.earnedBy)) {
    lines.push(`Your team's program ${shownName(grade.earnedBy, results.pseudonyms)} earned it.`);
  }
  for (const { entrant, leftOut } of handIns) {
    if (entrant === null) {
      lines.push(`A hand-in of yours did not play: ${leftOut}.`);
      continue;
    }
    const outcome = scale.outcomes.get(entrant);
    const reason = typeof outcome === "string" ? outcome : outcome?.note;
    if (reason) lines.push(`${reason}.`);
    lines.push(`Your program is shown as ${shownName(entrant, results.pseudonyms)}.`);
  }
  if (!grade && handIns.length === 0) lines.push("No hand-in could be matched to you with certainty.");
  if (!grade) lines.push("Your instructor decides your grade.");
  return lines;
}

function explainGrade(grade: Grade, { pseudonyms }: Results, { basis, ends, range }: Scale): string[] {
  const { measure, items, games, margin } = grade;
  if (measure === null) return ["It is the grade that your instructor gives where a program's games do not count."];
  const show = (value: number): number => Number(value.toFixed(3));
  const steps = items?.map((item) => describeItem({ ...item, against: shownName(item.against, pseudonyms) })) ?? [
    `Your ${basis} is ${show(measure)}, from ${plural(games, "game")} that count.`,
    ends[0] === ends[1]
      ? `All are level, so all get ${range[1]}.`
      : `Grades rise evenly with the ${basis}, from ${range[0]} at ${show(ends[0])} to ${range[1]} at ${show(ends[1])}.`,
  ];
  return margin === 0 ? steps : [...steps, `Luck may have moved the grade by up to ${margin}, at the 95% level.`];
}

/** The names differ even where a file system ignores letter case and accents' forms. */
function takeFileName({ name, id }: StudentRow, taken: Set<string>): string {
  const stems = [...new Set([name, id])].map((text) => {
    const letters = text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
    return (letters.match(/[a-z\d]+/g) ?? []).join("-").slice(0, MAX_STEM_LENGTH);
  });
  const stem = [...stems.filter(Boolean), "feedback"].join("-");
  let fileName = `${stem}.html`;
  for (let count = 2; taken.has(fileName); count++) fileName = `${stem}-${count}.html`;
  taken.add(fileName);
  return fileName;
}

function shortForm({ headline, explanation, games }: Feedback): string {
  const forfeits = games.flatMap(({ forfeit }) => forfeit ?? []);
  const example = forfeits
    .slice(0, 1)
    .map((text) => `${plural(forfeits.length, "game")} lost by forfeit. For example, ${text}`);
  const shorten = (line: string): string => {
    const characters = [...line.replace(/\s+/g, " ").trim()];
    return characters.slice(0, MAX_MESSAGE_IN_COMMENT).join("") + (characters[MAX_MESSAGE_IN_COMMENT] ? "..." : "");
  };
  return escapeControlCharacters([`${headline}.`, ...explanation, ...example].map(shorten).join(" "));
}

/** Abax's part of a cell. A later run replaces it, and keeps what the instructor wrote around it. */
const OWN_COMMENT = /\[Abax: [^[\]]*\]/;

/** The changes to the feedback column, if the gradebook is a Moodle worksheet that has one. */
export function moodleComments(
  { titles, column: gradeColumn }: Gradebook,
  feedback: readonly StudentFeedback[],
  onWarning: (message: string) => void,
): CellChange[] {
  const column = columnsTitled(titles, ["feedbackcomments"]).find((each) => each !== gradeColumn);
  if (column === undefined) return [];
  return feedback.flatMap(({ row, comment }) => {
    const cell = row.cells[column] ?? "";
    if (cell.includes("\ufffd")) {
      onWarning(`the comment for ${row.name} is not in UTF-8, so nothing was added to it`);
      return [];
    }
    // Moodle shows the cell as HTML. Character references keep a student's text as text, in any encoding of the file.
    const escaped = comment
      .replaceAll("[", "(")
      .replaceAll("]", ")")
      .replace(/[&<>]|[^ -~]/gu, (character) => `&#${character.codePointAt(0)};`);
    const own = `[Abax: ${escaped}]`;
    const text = OWN_COMMENT.test(cell) ? cell.replace(OWN_COMMENT, () => own) : [cell, own].filter(Boolean).join(" ");
    return [{ row, column, text }];
  });
}

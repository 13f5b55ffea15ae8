/** Decides what each student's cell gets, and accounts for every student and hand-in that gets nothing. */
import { type Gradebook, hasNoGrade, moodleStatus, parseNumber, type StudentRow } from "./gradebook.js";
import type { StudentMatcher } from "./match-students.js";
import type { Grade, Scale } from "./scale.js";
import { type CellChange, cellText } from "./sheet.js";

/** As the gradebook has them. */
interface GradebookStudent {
  name: string;
  id: string;
}

/** `status` is Moodle's. `pseudonym` is what the posted page calls the entrant, if not by its name. */
type GradedHandIn = Grade & { entrant: string; late: boolean | null; status?: string; pseudonym?: string };

/** Each student is in exactly one of `grades`, `kept`, `ungraded` and `withoutHandIn`. */
export interface Assignment {
  /** The students whose cells now hold their grades. `replaced` is the other number that a cell held. */
  grades: (GradebookStudent & GradedHandIn & { replaced?: string })[];
  /** The students whose cells hold something else than their grades, and stay as they are. */
  kept: (GradebookStudent & GradedHandIn & { cell: string })[];
  /** The students who have or may have a hand-in, but whose grades are left to the instructor. */
  ungraded: (GradebookStudent & { reason: string; cell: string })[];
  withoutHandIn: (GradebookStudent & { cell: string })[];
  /** Those outside `grades` whose cells hold numbers, which may be grades on an earlier scale. */
  outdated: GradebookStudent[];
  /** `entrant` is null for a hand-in that was left out, and `grade` for one that has none. */
  withoutStudent: { entrant: string | null; path: string; grade: number | null; reason: string }[];
}

/** What a student's games earned, if anything. It is `kept` out of a cell that holds something else. */
export interface Verdict {
  grade?: Grade;
  kept?: boolean;
}

/** What one hand-in means for one student. */
type Claim = GradedHandIn | { reason: string; leftOut?: boolean };

export function assignGrades(
  gradebook: Gradebook,
  matcher: StudentMatcher,
  outcomes: Scale["outcomes"],
  overwrite: boolean,
): { assignment: Assignment; changes: CellChange[]; verdicts: Map<StudentRow, Verdict> } {
  const { claims, withoutStudent } = collectClaims(gradebook, matcher, outcomes);
  const assignment: Assignment = {
    grades: [],
    kept: [],
    ungraded: [],
    withoutHandIn: [],
    outdated: [],
    withoutStudent,
  };
  const changes: CellChange[] = [];
  const verdicts = new Map<StudentRow, Verdict>();
  const { column, decimalMark } = gradebook;
  for (const row of gradebook.students) {
    const student = { name: row.name, id: row.id };
    const cell = cellText(row, column);
    const claim = settle(claims.get(row) ?? []);
    if (claim && "grade" in claim) verdicts.set(row, { grade: claim });
    if (!claim) {
      assignment.withoutHandIn.push({ ...student, cell });
    } else if ("reason" in claim) {
      assignment.ungraded.push({ ...student, reason: claim.reason, cell });
    } else if (parseNumber(cell) === claim.grade) {
      assignment.grades.push({ ...student, ...claim });
    } else if (hasNoGrade(cell) || (overwrite && parseNumber(cell) !== undefined)) {
      assignment.grades.push({ ...student, ...claim, ...(hasNoGrade(cell) ? {} : { replaced: cell }) });
      changes.push({ row, column, text: String(claim.grade).replace(".", decimalMark) });
    } else {
      assignment.kept.push({ ...student, ...claim, cell });
      verdicts.set(row, { grade: claim, kept: true });
    }
  }
  for (const { name, id, cell } of [...assignment.kept, ...assignment.ungraded, ...assignment.withoutHandIn]) {
    if (parseNumber(cell) !== undefined) assignment.outdated.push({ name, id });
  }
  return { assignment, changes, verdicts };
}

function collectClaims(
  gradebook: Gradebook,
  matcher: StudentMatcher,
  outcomes: Scale["outcomes"],
): { claims: Map<StudentRow, Claim[]>; withoutStudent: Assignment["withoutStudent"] } {
  const grades = new Map<string, number>();
  for (const [name, outcome] of outcomes) {
    if (typeof outcome !== "string" && outcome.measure !== null) grades.set(name, outcome.grade);
  }
  const claims = new Map<StudentRow, Claim[]>();
  const withoutStudent: Assignment["withoutStudent"] = [];
  for (const { handIn, rows, problem } of matcher.matchAll(grades)) {
    const { entrant, path, late, leftOut = "it is not in the results" } = handIn;
    const outcome = entrant === null ? undefined : outcomes.get(entrant);
    let claim: Claim = { reason: `${path} did not play: ${leftOut}`, leftOut: true };
    if (typeof outcome === "string") claim = { reason: outcome };
    else if (outcome) claim = { ...outcome, entrant: entrant as string, late };

    if (problem) withoutStudent.push({ entrant, path, grade: "grade" in claim ? claim.grade : null, reason: problem });
    const forRows = problem ? { reason: `${entrant ?? path} may be theirs, but ${problem}` } : claim;
    for (const row of rows) {
      const status = handIn.system === "moodle" ? moodleStatus(gradebook, row) : {};
      claims.set(row, [...(claims.get(row) ?? []), { ...forRows, ...status }]);
    }
  }
  return { claims, withoutStudent };
}

/** A student gets a grade only if all their hand-ins that played agree on it. */
function settle(claims: readonly Claim[]): Claim | undefined {
  const played = claims.filter((claim) => !("leftOut" in claim));
  const obstacle = played.find((claim) => "reason" in claim);
  if (obstacle || played.length === 0) return obstacle ?? claims[0];
  const graded = played.filter((claim) => "grade" in claim);
  if (graded.every(({ grade }) => grade === graded[0].grade)) return graded[0];
  return {
    reason: `several hand-ins are theirs: ${graded.map(({ entrant, grade }) => `${entrant} (${grade})`).join(", ")}`,
  };
}

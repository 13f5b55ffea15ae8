/** Learns a clause from each conflict, at the first unique implication point, and forgets those that go unused. */
import { Integers, List } from "./lists";
import {
  Clause,
  clauseAt,
  levels,
  levelStarts,
  makeClause,
  OPEN,
  reasons,
  spend,
  trail,
  unwatchClausesOff,
  valueOf,
} from "./propagate";
import { moveToFront, stampOf } from "./queue";

const UNSEEN = 0;
/** In the clause, or implied by its literals. */
const COVERED = 1;
const NOT_COVERED = 2;

const MAX_MINIMIZING_DEPTH = 30;
const CONFLICTS_PER_REDUCTION = 2000;
const CONFLICTS_PER_HALVING = 256;
const GLUE_KEPT_FOR_GOOD: u16 = 2;
const GLUE_KEPT_LONGER: u16 = 6;

export let conflicts = 0;
let marks!: Integers;
/** For each variable, its recent conflicts, and the halvings that this figure has had. */
let activities!: Integers;
let halvings!: Integers;
const marked = new List();
const literals = new List();
const learnt = new List();
/** For each decision level, the last conflict whose clause had it. */
const levelMarks = new List();

export function allocateLearning(count: i32): void {
  marks = Integers.zeros(count);
  activities = Integers.zeros(count);
  halvings = Integers.zeros(count);
}

/** How often the variable was in recent conflicts. */
export function activityOf(variable: i32): i32 {
  return activities[variable] >> min(31, conflicts / CONFLICTS_PER_HALVING - halvings[variable]);
}

function mark(variable: i32, value: i32): void {
  marks[variable] = value;
  marked.push(variable);
}

function refresh(clause: Clause): void {
  clause.lives = clause.glue <= GLUE_KEPT_LONGER ? 4 : 1;
}

/** The new clause is false. Its first literal alone is of the current level, and its second is of the next highest. */
export function learnFrom(conflict: i32): Clause {
  if (++conflicts % CONFLICTS_PER_REDUCTION == 0) forgetUnused(conflict);
  resolve(conflict);
  bumpMarked();
  minimize();
  for (let i = 0; i < marked.length; i++) marks[marked[i]] = UNSEEN;
  spend(8 * marked.length);
  marked.length = 0;

  while (levelMarks.length <= levelStarts.length) levelMarks.push(0);
  let glue = 1;
  for (let i = 1; i < literals.length; i++) {
    const literal = literals[i];
    const level = levels[literal >> 1];
    if (levelMarks[level] != conflicts) glue++;
    levelMarks[level] = conflicts;
    if (level <= levels[literals[1] >> 1]) continue;
    literals[i] = literals[1];
    literals[1] = literal;
  }
  const clause = makeClause(literals);
  clause.glue = u16(min(glue, 0xffff));
  refresh(clause);
  if (clause.size == 1 || clause.glue > GLUE_KEPT_FOR_GOOD) learnt.push(changetype<i32>(clause));
  return clause;
}

function resolve(conflict: i32): void {
  literals.length = 0;
  literals.push(0);
  let unresolved = 0;
  let next = trail.length;
  let clause = clauseAt(conflict);
  for (;;) {
    refresh(clause);
    for (let i = 0; i < clause.size; i++) {
      const variable = clause[i] >> 1;
      if (marks[variable] != UNSEEN || levels[variable] == 0) continue;
      mark(variable, COVERED);
      if (levels[variable] == levelStarts.length) unresolved++;
      else literals.push(clause[i]);
    }
    do next--;
    while (marks[trail[next] >> 1] == UNSEEN);
    if (--unresolved == 0) break;
    clause = clauseAt(reasons[trail[next] >> 1]);
  }
  literals[0] = trail[next] ^ 1;
}

/** The variables keep their order among themselves, which a Shell sort by stamp restores. */
function bumpMarked(): void {
  for (let gap = marked.length / 3 + 1; gap > 0; gap = gap == 1 ? 0 : gap / 3 + 1) {
    for (let i = gap; i < marked.length; i++) {
      const variable = marked[i];
      let place = i;
      for (; place >= gap && stampOf(marked[place - gap]) > stampOf(variable); place -= gap) {
        marked[place] = marked[place - gap];
      }
      marked[place] = variable;
    }
  }
  for (let i = 0; i < marked.length; i++) {
    const variable = marked[i];
    moveToFront(variable);
    activities[variable] = activityOf(variable) + 1;
    halvings[variable] = conflicts / CONFLICTS_PER_HALVING;
  }
}

/** Drops each literal whose reason the other literals imply. */
function minimize(): void {
  let size = 1;
  for (let i = 1; i < literals.length; i++) if (!isReasonCovered(literals[i] >> 1, 0)) literals[size++] = literals[i];
  literals.length = size;
}

function isReasonCovered(variable: i32, depth: i32): bool {
  if (!reasons[variable] || depth > MAX_MINIMIZING_DEPTH) return false;
  const reason = clauseAt(reasons[variable]);
  for (let i = 0; i < reason.size; i++) {
    const other = reason[i] >> 1;
    if (other == variable || levels[other] == 0) continue;
    if (marks[other] == UNSEEN) mark(other, isReasonCovered(other, depth + 1) ? COVERED : NOT_COVERED);
    if (marks[other] == NOT_COVERED) return false;
  }
  return true;
}

function isReason(clause: Clause): bool {
  for (let i = 0; i < min(2, clause.size); i++) {
    if (valueOf(clause[i]) != OPEN && reasons[clause[i] >> 1] == changetype<i32>(clause)) return true;
  }
  return false;
}

function forgetUnused(conflict: i32): void {
  for (let i = 0; i < learnt.length; i++) {
    const clause = clauseAt(learnt[i]);
    if (clause.lives > 0) clause.lives--;
    else clause.isOff = learnt[i] != conflict && !isReason(clause);
  }
  for (let i = 0; i < learnt.length; i++) {
    const clause = clauseAt(learnt[i]);
    for (let k = 0; clause.isOff && k < min(2, clause.size); k++) {
      const variable = clause[k] >> 1;
      if (marks[variable] != UNSEEN) continue;
      mark(variable, COVERED);
      unwatchClausesOff(variable << 1);
      unwatchClausesOff((variable << 1) | 1);
    }
  }
  for (let i = 0; i < marked.length; i++) marks[marked[i]] = UNSEEN;
  marked.length = 0;
  let kept = 0;
  for (let i = 0; i < learnt.length; i++) {
    if (clauseAt(learnt[i]).isOff) heap.free(learnt[i]);
    else learnt[kept++] = learnt[i];
  }
  learnt.length = kept;
}

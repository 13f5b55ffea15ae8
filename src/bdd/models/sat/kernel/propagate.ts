/**
 * The clauses, a partial assignment, and unit propagation with two watched literals. A literal is twice its variable,
 * plus 1 if it is negated.
 */
import { poll } from "./host";
import { allocateZeros, Integers, List } from "./lists";

export const TRUE = 1;
export const FALSE = -1;
export const OPEN = 0;

const STEPS_PER_POLL = 1 << 20;
/** Marks a watch of a clause of two literals, which needs no look at the clause. */
const BINARY = 1;

/** Its literals follow it in memory, and the first two are watched. */
@unmanaged
export class Clause {
  size: i32;
  /** For a learnt clause, the number of decision levels among its literals when it was made. */
  glue: u16;
  /** How many more reductions a learnt clause survives without being used. */
  lives: u8;
  /** It implies nothing while this is set. */
  isOff: bool;

  @inline @operator("[]") get(index: i32): i32 {
    return load<i32>(changetype<usize>(this) + (index << 2), offsetof<Clause>());
  }

  @inline @operator("[]=") set(index: i32, literal: i32): void {
    store<i32>(changetype<usize>(this) + (index << 2), literal, offsetof<Clause>());
  }
}

export let variableCount = 0;
/** A measure of time that is the same on every run. */
export let steps: i64 = 0;
/** Whether the clauses are known to have no solution. */
export let isContradictory = false;
/** The clauses that were given, not learnt. */
export const originals = new List();
/** The true literals, in the order in which they were set. */
export const trail = new List();
/** For each decision level, the length of the trail before it. */
export const levelStarts = new List();
/** By variable: its decision level, the clause that implied it, and the sign that it had last. */
export let levels!: Integers;
export let reasons!: Integers;
export let phases!: Integers;

let values: usize = 0;
/** For each literal, a list of pairs: another literal of a clause, which saves a visit if it is true, and the clause. */
let watchLists: usize = 0;
let propagated = 0;
let nextPoll: i64 = STEPS_PER_POLL;

export function allocateVariables(count: i32): void {
  variableCount = count;
  levels = Integers.zeros(count);
  reasons = Integers.zeros(count);
  phases = Integers.zeros(count);
  for (let variable = 0; variable < count; variable++) phases[variable] = 1;
  values = allocateZeros(2 * count);
  watchLists = allocateZeros(2 * count * offsetof<List>());
}

export function valueOf(literal: i32): i32 {
  return load<i8>(values + literal);
}

export function clauseAt(address: i32): Clause {
  return changetype<Clause>(address);
}

export function spend(count: i32): void {
  steps += count;
  if (steps < nextPoll) return;
  nextPoll = steps + STEPS_PER_POLL;
  poll();
}

export function setContradictory(): void {
  isContradictory = true;
}

function watchesOf(literal: i32): List {
  return changetype<List>(watchLists + literal * offsetof<List>());
}

function watch(literal: i32, other: i32, clause: i32): void {
  const watches = watchesOf(literal);
  watches.push(other);
  watches.push(clause);
}

export function makeClause(literals: List): Clause {
  const clause = changetype<Clause>(allocateZeros(offsetof<Clause>() + (literals.length << 2)));
  clause.size = literals.length;
  for (let i = 0; i < literals.length; i++) clause[i] = literals[i];
  if (clause.size > 1) {
    const tagged = changetype<i32>(clause) | (clause.size == 2 ? BINARY : 0);
    watch(clause[0], clause[1], tagged);
    watch(clause[1], clause[0], tagged);
  }
  return clause;
}

/** Drops from a literal's watches the clauses that are off, so that they can be freed. */
export function unwatchClausesOff(literal: i32): void {
  const watches = watchesOf(literal);
  let kept = 0;
  for (let i = 0; i < watches.length; i += 2) {
    if (clauseAt(watches[i + 1] & ~BINARY).isOff) continue;
    watches[kept++] = watches[i];
    watches[kept++] = watches[i + 1];
  }
  steps += watches.length;
  watches.length = kept;
}

/** Adds a clause before any decision. It may repeat a variable. The list is changed. */
export function addClause(literals: List): void {
  // No open variable has a reason, so that field can mark the literals met so far.
  let size = 0;
  let isSatisfied = false;
  for (let i = 0; i < literals.length; i++) if (valueOf(literals[i]) == OPEN) reasons[literals[i] >> 1] = -1;
  for (let i = 0; i < literals.length; i++) {
    const literal = literals[i];
    const met = reasons[literal >> 1];
    if (valueOf(literal) == TRUE || (valueOf(literal) == OPEN && met == (literal ^ 1))) isSatisfied = true;
    if (valueOf(literal) != OPEN || met != -1) continue;
    reasons[literal >> 1] = literal;
    literals[size++] = literal;
  }
  literals.length = size;
  if (isSatisfied || isContradictory) return;
  if (size > 1) originals.push(changetype<i32>(makeClause(literals)));
  else if (size == 0) isContradictory = true;
  else {
    assign(literals[0], 0);
    isContradictory = propagate() != 0;
  }
}

export function assign(literal: i32, reason: i32): void {
  store<i8>(values + literal, TRUE);
  store<i8>(values + (literal ^ 1), FALSE);
  levels[literal >> 1] = levelStarts.length;
  reasons[literal >> 1] = reason;
  trail.push(literal);
}

/** Starts a new level. A literal that is true already leaves it empty. */
export function decide(literal: i32): void {
  levelStarts.push(trail.length);
  if (valueOf(literal) == OPEN) assign(literal, 0);
}

export function backtrack(level: i32): void {
  if (level >= levelStarts.length) return;
  const start = levelStarts[level];
  for (let i = start; i < trail.length; i++) {
    const literal = trail[i];
    store<u16>(values + (literal & ~1), OPEN);
    phases[literal >> 1] = literal & 1;
  }
  trail.length = propagated = start;
  levelStarts.length = level;
}

/** Sets all that follows from the trail. Returns a clause that has become false, or 0. */
export function propagate(): i32 {
  let conflict = 0;
  let work = 0;
  while (propagated < trail.length && !conflict) {
    const falsified = trail[propagated++] ^ 1;
    const watches = watchesOf(falsified);
    const length = watches.length;
    const pairs = changetype<Integers>(watches.address);
    let kept = 0;
    work += 2 + (length >> 1);
    for (let i = 0; i < length; i += 2) {
      let other = pairs[i];
      const tagged = pairs[i + 1];
      if (valueOf(other) != TRUE && !conflict) {
        const clause = clauseAt(tagged & ~BINARY);
        if (!(tagged & BINARY)) {
          other = clause[0] ^ clause[1] ^ falsified;
          if (valueOf(other) != TRUE) {
            let next = 2;
            while (next < clause.size && valueOf(clause[next]) == FALSE) next++;
            work += next;
            if (next < clause.size) {
              clause[0] = other;
              clause[1] = clause[next];
              clause[next] = falsified;
              watch(clause[1], other, tagged);
              continue;
            }
          }
        }
        if (valueOf(other) != TRUE && !clause.isOff) {
          if (valueOf(other) == FALSE) conflict = changetype<i32>(clause);
          else assign(other, changetype<i32>(clause));
        }
      }
      pairs[kept++] = other;
      pairs[kept++] = tagged;
    }
    watches.length = kept;
  }
  spend(work);
  return conflict;
}

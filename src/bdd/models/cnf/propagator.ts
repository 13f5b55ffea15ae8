import type { Clauses } from "./literals.js";

const NONE: number[] = [];

/** A partial assignment that grows by unit propagation, and can be undone. No clause may name a variable twice. */
export class Propagator {
  /** The true literals, in the order in which they were set. */
  readonly trail: number[] = [];
  /** The clauses of three or more literals. */
  readonly longClauses: Clauses;
  readonly trueLiterals: Int32Array;
  readonly falseLiterals: Int32Array;
  /** Whether unit propagation alone shows that there is no solution. */
  readonly isContradictory: boolean;
  /** The clauses visited so far: a measure of time that is the same on every run. */
  steps = 0;
  /** These three are indexed by a literal plus `variableCount`. */
  readonly #isTrue: Uint8Array;
  readonly #partners: number[][];
  readonly #longClausesWith: number[][];

  constructor(
    clauses: Clauses,
    readonly variableCount: number,
  ) {
    const size = 2 * variableCount + 1;
    this.#isTrue = new Uint8Array(size);
    this.#partners = Array<number[]>(size).fill(NONE);
    this.#longClausesWith = Array<number[]>(size).fill(NONE);
    this.longClauses = clauses.filter((clause) => clause.length > 2);
    this.trueLiterals = new Int32Array(this.longClauses.length);
    this.falseLiterals = new Int32Array(this.longClauses.length);
    this.longClauses.forEach((clause, index) => {
      for (const literal of clause) append(this.#longClausesWith, literal + variableCount, index);
    });
    for (const [first, second] of clauses.filter((clause) => clause.length === 2)) {
      append(this.#partners, first + variableCount, second);
      append(this.#partners, second + variableCount, first);
    }
    this.isContradictory = clauses.some(({ length, 0: unit }) => length === 0 || (length === 1 && !this.assign(unit)));
  }

  isTrue(literal: number): boolean {
    return this.#isTrue[literal + this.variableCount] === 1;
  }

  isOpen(literal: number): boolean {
    return !this.isTrue(literal) && !this.isTrue(-literal);
  }

  /** The other literal of each clause of two literals that holds this one. */
  partnersOf(literal: number): readonly number[] {
    return this.#partners[literal + this.variableCount];
  }

  /** Indices into `longClauses`. */
  longClausesWith(literal: number): readonly number[] {
    return this.#longClausesWith[literal + this.variableCount];
  }

  /** Sets a literal and all that follows from it. Returns false at a conflict, and the caller must then undo it. */
  assign(literal: number): boolean {
    let next = this.trail.length;
    if (!this.#set(literal)) return false;
    for (; next < this.trail.length; next++) {
      const falsified = -this.trail[next];
      this.steps += 1 + this.partnersOf(falsified).length;
      for (const partner of this.partnersOf(falsified)) if (!this.#set(partner)) return false;
      for (const index of this.longClausesWith(falsified)) {
        const clause = this.longClauses[index];
        if (this.trueLiterals[index] > 0 || this.falseLiterals[index] < clause.length - 1) continue;
        const last = clause.find((candidate) => !this.isTrue(-candidate));
        if (last === undefined) return false;
        this.steps += clause.length;
        this.#set(last);
      }
    }
    return true;
  }

  /** Goes back to when the trail had this length. */
  undo(length: number): void {
    while (this.trail.length > length) this.#record(this.trail.pop() as number, -1);
  }

  /** What is left to satisfy of these clauses. */
  remainderOf(clauses: Clauses): number[][] {
    return clauses
      .filter((clause) => !clause.some((literal) => this.isTrue(literal)))
      .map((clause) => clause.filter((literal) => this.isOpen(literal)));
  }

  #set(literal: number): boolean {
    if (!this.isOpen(literal)) return this.isTrue(literal);
    this.trail.push(literal);
    this.#record(literal, 1);
    return true;
  }

  #record(literal: number, change: 1 | -1): void {
    const satisfied = this.longClausesWith(literal);
    const shortened = this.longClausesWith(-literal);
    this.#isTrue[literal + this.variableCount] += change;
    for (const index of satisfied) this.trueLiterals[index] += change;
    for (const index of shortened) this.falseLiterals[index] += change;
    this.steps += satisfied.length + shortened.length;
  }
}

/** Empty lists share one array, since a formula may have a million variables that no clause names. */
function append(lists: number[][], index: number, item: number): void {
  if (lists[index] === NONE) lists[index] = [item];
  else lists[index].push(item);
}

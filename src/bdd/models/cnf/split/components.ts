/** Finds the independent parts of what is left of a formula, and recognises those that were met before. */
import type { Propagator } from "../propagator.js";

/** Open variables that unsatisfied clauses connect. With the shortened clauses, they determine the part's formula. */
export interface Component {
  /** As positive literals. */
  readonly variables: Int32Array;
  /** The long clauses that are not yet satisfied, and have lost a literal. */
  readonly shortened: Int32Array;
  /** The part's number, once it has been solved. */
  part?: number;
  /** Another component with the same hash. */
  readonly next?: Component;
}

export class Components {
  /** The variables and clauses visited so far. */
  steps = 0;
  /** The memory that the remembered components' members take. */
  bytes = 0;
  readonly #byHash = new Map<number, Component>();
  /** Each component has a higher mark than the one before, so marks never need clearing. */
  #mark = 0;
  readonly #variableMarks: Float64Array;
  readonly #clauseMarks: Float64Array;

  constructor(private readonly propagator: Propagator) {
    this.#variableMarks = new Float64Array(propagator.variableCount + 1);
    this.#clauseMarks = new Float64Array(propagator.longClauses.length);
  }

  /** Divides the open ones of these variables. A component that was met before is the very same object. */
  divide(variables: Int32Array): { free: number[]; components: Component[] } {
    const free: number[] = [];
    const components: Component[] = [];
    const lastMark = this.#mark;
    this.steps += variables.length;
    for (const start of variables) {
      if (this.#variableMarks[start] > lastMark || !this.propagator.isOpen(start)) continue;
      const connected = [start];
      const shortened: number[] = [];
      this.#variableMarks[start] = ++this.#mark;
      for (let next = 0; next < connected.length; next++) {
        this.#addNeighbours(connected[next], connected, shortened);
        this.#addNeighbours(-connected[next], connected, shortened);
      }
      if (connected.length === 1) free.push(start);
      else components.push(this.#lookUpOrAdd(connected, shortened));
    }
    return { free, components };
  }

  #addNeighbours(literal: number, connected: number[], shortened: number[]): void {
    const { propagator } = this;
    const partners = propagator.partnersOf(literal);
    const clauses = propagator.longClausesWith(literal);
    this.steps += 1 + partners.length + clauses.length;
    this.#addOpen(partners, connected);
    for (const index of clauses) {
      if (propagator.trueLiterals[index] > 0 || this.#clauseMarks[index] === this.#mark) continue;
      this.#clauseMarks[index] = this.#mark;
      if (propagator.falseLiterals[index] > 0) shortened.push(index);
      this.steps += propagator.longClauses[index].length;
      this.#addOpen(propagator.longClauses[index], connected);
    }
  }

  #addOpen(literals: readonly number[], connected: number[]): void {
    for (const literal of literals) {
      const variable = Math.abs(literal);
      if (this.#variableMarks[variable] === this.#mark || !this.propagator.isOpen(variable)) continue;
      this.#variableMarks[variable] = this.#mark;
      connected.push(variable);
    }
  }

  /** The members still have the latest mark, so two sets are compared without sorting them. */
  #lookUpOrAdd(variables: number[], shortened: number[]): Component {
    const hash = (hashOfSet(variables) + 3 * hashOfSet(shortened)) | 0;
    const first = this.#byHash.get(hash);
    for (let known = first; known; known = known.next) {
      const isSame =
        known.variables.length === variables.length &&
        known.shortened.length === shortened.length &&
        known.variables.every((variable) => this.#variableMarks[variable] === this.#mark) &&
        known.shortened.every((index) => this.#clauseMarks[index] === this.#mark);
      if (isSame) return known;
    }
    const component = {
      variables: new Int32Array(variables),
      shortened: new Int32Array(shortened),
      part: undefined,
      next: first,
    };
    this.#byHash.set(hash, component);
    this.bytes += component.variables.byteLength + component.shortened.byteLength;
    return component;
  }
}

/** The golden ratio in 32 bits, as in Fibonacci hashing. */
const HASH_FACTOR = 0x9e3779b1;

function hashOfSet(members: readonly number[]): number {
  let hash = 0;
  for (const member of members) {
    const mixed = Math.imul(member + 1, HASH_FACTOR);
    hash = (hash + Math.imul(mixed ^ (mixed >>> 15), HASH_FACTOR)) | 0;
  }
  return hash;
}

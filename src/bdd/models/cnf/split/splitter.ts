/** Solves a formula by splitting on variables, with independent components and a cache, as #SAT solvers do. */
import { literalOf, variableOf } from "../literals.js";
import { Propagator } from "../propagator.js";
import type { Simplified } from "../simplify.js";
import { type Component, Components } from "./components.js";
import { minFillRanks } from "./min-fill.js";
import type { Branch, Part } from "./split-formula.js";

/** A search yields each component that it needs solved first, so that deep splitting needs no recursion. */
type Search = Generator<Component, void>;

/** Memory is estimated and not measured, so that the work ends at the same point on every run. */
const BYTES_PER_PART = 1200;
const BYTES_PER_LIST_ENTRY = 8;
const MAX_BYTES = 500_000_000;

export class Splitter {
  /** Each part comes after those that it uses. Once the work is done, the last is the whole formula. */
  readonly parts: Part[] = [];
  /** A component is split on its variable of lowest rank. */
  readonly #ranks: Int32Array;
  readonly #propagator: Propagator;
  readonly #components: Components;
  readonly #stack: Search[];
  #bytes = 0;

  constructor(
    { units, equivalences, clauses }: Simplified,
    variableCount: number,
    private readonly maxParts: number,
  ) {
    this.#ranks = minFillRanks(clauses, variableCount);
    this.#propagator = new Propagator([...clauses, ...units.map((unit) => [unit])], variableCount);
    this.#components = new Components(this.#propagator);
    const replaced = new Set(equivalences.map(([literal]) => Math.abs(literal)));
    const variables = Int32Array.from({ length: variableCount }, (_, variable) => literalOf(variable, true));
    this.#stack = [this.#solveWhole(variables.filter((variable) => !replaced.has(variable)))];
  }

  get isDone(): boolean {
    return this.#stack.length === 0;
  }

  /** Whether it has reached its limit of parts or of memory, and cannot go on. */
  get isFull(): boolean {
    return this.parts.length >= this.maxParts || this.#bytes + this.#components.bytes > MAX_BYTES;
  }

  get steps(): number {
    return this.#propagator.steps + this.#components.steps;
  }

  /** Works on for about this many steps. */
  advance(steps: number): void {
    const end = this.steps + steps;
    while (!this.isDone && !this.isFull && this.steps < end) {
      const { done, value: needed } = this.#stack[this.#stack.length - 1].next();
      if (done) this.#stack.pop();
      else this.#stack.push(this.#solve(needed));
    }
  }

  *#solveWhole(variables: Int32Array): Search {
    const branch = this.#propagator.isContradictory ? undefined : yield* this.#branch(variables, 0);
    this.parts.push(branch ? [branch] : []);
  }

  *#solve(component: Component): Search {
    const ranks = this.#ranks;
    const chosen = component.variables.reduce((a, b) => (ranks[variableOf(b)] < ranks[variableOf(a)] ? b : a));
    const before = this.#propagator.trail.length;
    const branches: Branch[] = [];
    for (const literal of [-chosen, chosen]) {
      const branch = this.#propagator.assign(literal) ? yield* this.#branch(component.variables, before) : undefined;
      if (branch) branches.push(branch);
      this.#propagator.undo(before);
    }
    // A copy has none of the spare room that a list gains as it grows.
    component.part = this.parts.push(branches.slice()) - 1;
    this.#bytes += BYTES_PER_PART;
  }

  /** The literals set since the trail had length `since`, and the rest of `variables`. Undefined if that has no solution. */
  *#branch(variables: Int32Array, since: number): Generator<Component, Branch | undefined> {
    const { free, components } = this.#components.divide(variables);
    for (const component of components) {
      if (component.part === undefined) yield component;
      if (this.parts[component.part as number].length === 0) return undefined;
    }
    const literals = this.#propagator.trail.slice(since);
    this.#bytes += BYTES_PER_LIST_ENTRY * (literals.length + free.length + components.length);
    return { literals, free: free.slice(), parts: components.map(({ part }) => part as number) };
  }
}

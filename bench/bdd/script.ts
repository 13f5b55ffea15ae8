/**
 * A workload is a script of operations, which run-script.js plays on Abax and run-script.c on a peer. So every side does
 * the same operations in the same order. Each is five integers: its number, the slot for the result, and three operands.
 */
const OPERATIONS = [
  "constant",
  "variable",
  "not",
  "and",
  "or",
  "xor",
  "ite",
  "free",
  "autoSift",
  "repeat",
  "report",
  "family",
  "union",
  "without",
  "toggle",
  "freeFamily",
  "reportFamily",
  "variableSet",
  "addToSet",
  "exists",
  "forall",
  "andExists",
  "rename",
  "sift",
  "keep",
] as const;

/** The number of a slot that holds a function. */
export type Slot = number;

/** The number of a slot that holds a set of variables. */
export type VariableSet = number;

export const range = (length: number): number[] => Array.from({ length }, (_, i) => i);

/** Gives whole numbers below a bound, the same ones on every run. */
export function seededIntegers(): (bound: number) => number {
  let seed = 1;
  return (bound) => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed % bound;
  };
}

export class Script {
  readonly #words: number[] = [];
  readonly #freeSlots: Slot[] = [];
  #slots = 0;
  readonly false = this.#add("constant", 0);
  readonly true = this.#add("constant", 1);
  readonly #variables: Slot[];
  readonly #permanentSlots: number;

  constructor(readonly variableCount: number) {
    this.#variables = Array.from({ length: variableCount }, (_, variable) => this.#add("variable", variable));
    this.#permanentSlots = this.#slots;
  }

  variable(variable: number): Slot {
    return this.#variables[variable];
  }

  not(f: Slot): Slot {
    return this.#add("not", f);
  }

  apply(operation: "and" | "or" | "xor", f: Slot, g: Slot): Slot {
    return this.#add(operation, f, g);
  }

  ite(f: Slot, g: Slot, h: Slot): Slot {
    return this.#add("ite", f, g, h);
  }

  /** Like `apply`, but it frees both operands. */
  merge(operation: "and" | "or" | "xor", f: Slot, g: Slot): Slot {
    const result = this.apply(operation, f, g);
    this.free(f, g);
    return result;
  }

  /** The conjunction, which frees the operands. */
  all(operands: Slot[]): Slot {
    return operands.reduceRight((f, g) => this.merge("and", g, f), this.true);
  }

  /** The disjunction, which frees the operands. */
  any(operands: Slot[]): Slot {
    return operands.reduceRight((f, g) => this.merge("or", g, f), this.false);
  }

  /** Whether the number of true variables among these is one of `counts`. */
  countIsIn(variables: number[], counts: number[]): Slot {
    const accepted = range(Math.max(...counts) + 1).map((count) => (counts.includes(count) ? this.true : this.false));
    for (const variable of variables.toSorted((a, b) => b - a)) {
      for (const [count, before] of accepted.entries()) {
        accepted[count] = this.ite(this.variable(variable), accepted[count + 1] ?? this.false, before);
        this.free(before);
      }
    }
    this.free(...accepted.slice(1));
    return accepted[0];
  }

  literal(variable: number, value: boolean): Slot {
    return value ? this.variable(variable) : this.not(this.variable(variable));
  }

  /** The constants and the variables are never freed. */
  free(...slots: Slot[]): void {
    for (const slot of slots.filter((each) => each >= this.#permanentSlots)) {
      this.#write("free", slot);
      this.#freeSlots.push(slot);
    }
  }

  startAutoSift(): void {
    this.#write("autoSift", 0);
  }

  /** Sifts until a pass gains nothing. */
  sift(): void {
    this.#write("sift", 0);
  }

  variableSet(variables: number[]): VariableSet {
    const set = this.#add("variableSet");
    for (const variable of variables.toSorted((a, b) => b - a)) this.#write("addToSet", set, variable);
    return set;
  }

  /** Frees `f`. */
  quantify(quantifier: "exists" | "forall", f: Slot, set: VariableSet): Slot {
    const result = this.#add(quantifier, f, set);
    this.free(f);
    return result;
  }

  andExists(f: Slot, g: Slot, set: VariableSet): Slot {
    return this.#add("andExists", f, g, set);
  }

  /** Each variable of the set takes the place of the one after it, which is its next value. Frees `f`. */
  rename(f: Slot, set: VariableSet): Slot {
    const result = this.#add("rename", f, set);
    this.free(f);
    return result;
  }

  /** Replaces `start` by the step's result until that changes nothing. The step must free all else that it makes. */
  fixpoint(start: Slot, step: (f: Slot) => Slot): Slot {
    const current = this.merge("and", start, this.true);
    const loop = this.#words.length;
    const next = step(current);
    this.#write("repeat", current, next, this.#words.length - loop);
    return current;
  }

  /** Makes a function count among the final nodes, but not in the answer. */
  keep(f: Slot): void {
    this.#write("keep", f);
  }

  /** Makes a function part of the answer, which all sides must agree on. */
  report(f: Slot): void {
    this.#write("report", f);
  }

  /** A ZDD: the family with no set, or the one with only the empty set. */
  family(hasEmptySet: boolean): Slot {
    return this.#add("family", Number(hasEmptySet));
  }

  union(f: Slot, g: Slot): Slot {
    return this.#add("union", f, g);
  }

  withElement(operation: "without" | "toggle", f: Slot, element: number): Slot {
    return this.#add(operation, f, element);
  }

  freeFamily(slot: Slot): void {
    this.#write("freeFamily", slot);
    this.#freeSlots.push(slot);
  }

  /** Makes one family the whole answer, and ends the script. */
  reportFamily(f: Slot): void {
    this.#write("reportFamily", f);
  }

  /** The numbers of variables and of slots come first. */
  toBytes(): Uint8Array {
    return new Uint8Array(Int32Array.from([this.variableCount, this.#slots].concat(this.#words)).buffer);
  }

  #add(operation: (typeof OPERATIONS)[number], ...operands: number[]): Slot {
    const slot = this.#freeSlots.pop() ?? this.#slots++;
    this.#write(operation, slot, ...operands);
    return slot;
  }

  #write(operation: (typeof OPERATIONS)[number], slot: Slot, a = 0, b = 0, c = 0): void {
    this.#words.push(OPERATIONS.indexOf(operation), slot, a, b, c);
  }
}

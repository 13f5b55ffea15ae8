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
  "reach",
  "report",
  "family",
  "union",
  "without",
  "toggle",
  "freeFamily",
  "reportFamily",
] as const;

/** The number of a slot that holds a function. */
export type Slot = number;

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

  /** Repeats andExists, rename and or until nothing is added. Even variables are the state, and each odd one its next value. */
  reach(start: Slot, transitions: Slot): Slot {
    return this.#add("reach", start, transitions);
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

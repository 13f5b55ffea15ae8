import { InputError } from "../common/errors.js";
import { Bdd } from "./bdd.js";
import { Core } from "./core.js";
import { checkWhole, show, toList } from "./errors.js";
import { FALSE, TRUE, type Tuning } from "./wasm.js";

export interface ManagerOptions {
  /** How many variables to start with. More can be added at any time. */
  variables?: number;
  /** @internal */
  tuning?: Tuning;
}

/** Owns the variables and the nodes that its diagrams share. It sizes itself. */
export class Manager {
  readonly #core: Core;
  /** The constants belong to no scope, and disposing of them does nothing. */
  readonly true: Bdd;
  readonly false: Bdd;

  constructor(options: ManagerOptions = {}) {
    if (typeof options !== "object" || options === null) {
      throw new InputError(`Give options such as { variables: 9 }, not ${show(options)}.`);
    }
    this.#core = new Core(options.tuning);
    this.true = Bdd.create(this.#core, TRUE, true);
    this.false = Bdd.create(this.#core, FALSE, true);
    this.#core.addVariables(options.variables ?? 0);
  }

  get variableCount(): number {
    return this.#core.variableCount;
  }

  /** Adds variables below all others, and returns their numbers. */
  addVariables(count: number): number[] {
    const first = this.variableCount;
    this.#core.addVariables(count);
    return Array.from({ length: count }, (_, i) => first + i);
  }

  /** The function that is true where this variable is. Variables are numbered from 0. */
  variable(variable: number): Bdd {
    return Bdd.create(this.#core, this.#core.kernel.node(this.#core.levelOf(variable), FALSE, TRUE));
  }

  /** True where all the operands are. */
  and(operands: Iterable<Bdd>): Bdd {
    return this.#combine(operands, TRUE, (f, g) => f.and(g));
  }

  /** True where any operand is. */
  or(operands: Iterable<Bdd>): Bdd {
    return this.#combine(operands, FALSE, (f, g) => f.or(g));
  }

  /** True where exactly `k` of the operands are. */
  exactly(k: number, operands: Iterable<Bdd>): Bdd {
    checkWhole("k", k, 0);
    const sorted = this.#deepestFirst(operands);
    if (k > sorted.length) return Bdd.create(this.#core, FALSE);
    return this.scope(() => {
      // ways[j]: exactly j of the operands so far are true. Only those j that can still reach k are updated.
      const ways = [Bdd.create(this.#core, TRUE)];
      sorted.forEach((f, seen) => {
        const fewest = Math.max(0, k - (sorted.length - seen - 1));
        for (let j = Math.min(k, seen + 1); j >= fewest; j--) {
          const before = ways[j] ?? this.false;
          ways[j] = f.ite(j > 0 ? ways[j - 1] : this.false, before);
          before.dispose();
        }
      });
      return ways[k];
    });
  }

  /**
   * Runs `body`, then frees the handles made in it, except those it returns: alone, or within arrays, plain
   * objects, Maps and Sets. These pass to the scope around it.
   */
  scope<T>(body: () => T): T {
    this.#core.roots.openScope();
    try {
      const result = body();
      if (result instanceof Promise)
        throw new InputError("A scope cannot be async: it ends when its function returns.");
      for (const handle of handlesIn(result)) Bdd.passOut(this.#core, handle);
      return result;
    } finally {
      this.#core.roots.closeScope();
    }
  }

  #combine(operands: Iterable<Bdd>, identity: number, operation: (f: Bdd, g: Bdd) => Bdd): Bdd {
    const sorted = this.#deepestFirst(operands);
    let result = Bdd.create(this.#core, identity);
    for (const operand of sorted) {
      const before = result;
      try {
        result = operation(before, operand);
      } finally {
        before.dispose();
      }
    }
    return result;
  }

  /** Building from the bottom up adds to the top of a diagram. From the top down, each step would copy all of it. */
  #deepestFirst(operands: Iterable<Bdd>): Bdd[] {
    return toList("Bdds", operands)
      .map((f) => ({ f, level: this.#core.kernel.level(Bdd.edgeOf(this.#core, f)) }))
      .sort((a, b) => b.level - a.level)
      .map(({ f }) => f);
  }
}

function handlesIn(result: unknown): Bdd[] {
  // A Set's loop reaches what is added during it, so this needs no recursion and survives cycles.
  const found = new Set<unknown>([result]);
  for (const value of found) {
    for (const part of partsOf(value)) if (typeof part === "object") found.add(part);
  }
  return [...found].filter((value): value is Bdd => value instanceof Bdd);
}

function partsOf(value: unknown): Iterable<unknown> {
  if (typeof value !== "object" || value === null) return [];
  if (Array.isArray(value) || value instanceof Set || value instanceof Map) return value;
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === Object.prototype || prototype === null ? Object.values(value as Record<string, unknown>) : [];
}

import { InputError, quote } from "../../common/errors.js";
import { formatCount } from "../../common/format.js";
import { formatName } from "../builders/expression.js";
import type { Cube } from "../queries/walk.js";
import type { Zdd } from "../zdd/zdd.js";
import type { Literals } from "./literals.js";

const MAX_TEXT_CHARACTERS = 10_000_000;

/** A set of cubes whose disjunction is a function. It is stored as a ZDD, so it may hold far more than could be listed. */
export class Cover {
  readonly #cubes: Zdd;
  readonly #literals: Literals;

  /** @internal */
  constructor(cubes: Zdd, literals: Literals) {
    this.#cubes = cubes;
    this.#literals = literals;
  }

  count(): bigint {
    return this.#cubes.count();
  }

  /** Every cube, one at a time, with its variables ascending. */
  *[Symbol.iterator](): Generator<Cube, void> {
    for (const set of this.#cubes) yield this.#literals.cubeOf(set);
  }

  /** An expression that `Manager.parse` reads, such as `a & !b | c`. */
  toString(): string {
    const products: string[] = [];
    let length = 0;
    for (const cube of this) {
      const product = cube.map(([variable, value]) => this.#formatLiteral(variable, value)).join(" & ") || "true";
      products.push(product);
      length += product.length;
      if (length > MAX_TEXT_CHARACTERS) {
        const limit = `${formatCount(MAX_TEXT_CHARACTERS)} characters`;
        throw new InputError(`the text would be over the limit of ${limit}; take the cubes one at a time instead`);
      }
    }
    return products.join(" | ") || "false";
  }

  #formatLiteral(variable: number, value: boolean): string {
    const name = this.#literals.source.nameOf(variable);
    const text = formatName(name);
    if (text === undefined) throw new InputError(`an expression cannot hold the name ${quote(name)}`);
    return value ? text : `!${text}`;
  }
}

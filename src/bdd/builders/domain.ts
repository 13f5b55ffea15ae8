import { InputError } from "../../common/errors.js";
import type { Bdd } from "../runtime/bdd.js";
import { BitVector } from "./bit-vector.js";
import { checkInteger, describeValue } from "../../common/arguments.js";
import type { BddFactory } from "./factory.js";

/** A variable with the values 0 to `size` − 1, in binary. It holds no handles, so it outlives every scope. */
export class Domain {
  readonly #manager: BddFactory;

  /** @internal */
  constructor(
    manager: BddFactory,
    readonly size: number,
    /** Its bits, the least significant first. */
    readonly variables: readonly number[],
  ) {
    this.#manager = manager;
  }

  is(value: number): Bdd {
    checkInteger("the value", value, 0, this.size - 1);
    return this.#manager.scope(() => this.vector().equalTo(value));
  }

  /** True where the bits hold one of the values. Unless `size` is a power of two, a count needs this. */
  valid(): Bdd {
    return this.#manager.scope(() => this.vector().atMost(this.size - 1));
  }

  equalTo(other: Domain): Bdd {
    if (!(other instanceof Domain))
      throw new InputError(`expected a Domain, not ${describeValue(other)}; for a value, use is()`);
    const width = Math.max(this.variables.length, other.variables.length);
    return this.#manager.scope(() => this.vector().resize(width).equalTo(other.vector().resize(width)));
  }

  /** For arithmetic and order. */
  vector(): BitVector {
    return new BitVector(this.variables.map((variable) => this.#manager.variable(variable)));
  }

  /** Its value in a solution over all variables. */
  valueIn(solution: readonly boolean[]): number {
    return Number(this.#manager.scope(() => this.vector().valueIn(solution)));
  }
}

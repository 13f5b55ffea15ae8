import { InputError } from "../../common/errors.js";
import { Bdd } from "../runtime/bdd.js";
import { checkInteger, describeValue, toList } from "../../common/arguments.js";
import type { BddFactory } from "./factory.js";

export const MAX_WIDTH = 100_000;

/** A vector of the same width, or a constant that fits it. */
export type VectorLike = BitVector | number | bigint;

/** An unsigned number whose bits are functions, the least significant first. Arithmetic wraps round at its width. */
export class BitVector {
  readonly bits: readonly Bdd[];
  readonly #manager: BddFactory;

  constructor(bits: Iterable<Bdd>) {
    this.bits = Object.freeze(toList("Bdds", bits));
    if (this.bits.length === 0 || !this.bits.every((bit) => bit instanceof Bdd)) {
      throw new InputError("a bit vector is a list of one or more Bdds");
    }
    this.#manager = this.bits[0].manager;
  }

  get width(): number {
    return this.bits.length;
  }

  add(other: VectorLike): BitVector {
    return this.#build(() => this.#sum(this.bits, this.#bitsOf(other), this.#manager.false));
  }

  subtract(other: VectorLike): BitVector {
    return this.#build(() =>
      this.#sum(
        this.bits,
        this.#bitsOf(other).map((bit) => bit.not()),
        this.#manager.true,
      ),
    );
  }

  multiply(other: VectorLike): BitVector {
    const manager = this.#manager;
    return this.#fold(this.#bitsOf(0), this.#bitsOf(other), (product, bit, place) => {
      const partial = this.#shifted(this.bits, place).map((own) => own.and(bit));
      return this.#sum(product, partial, manager.false);
    });
  }

  /** By a constant, or by a vector of any width. Zeros come in. */
  shiftLeft(places: number | BitVector): BitVector {
    return this.#shift(places, 1);
  }

  shiftRight(places: number | BitVector): BitVector {
    return this.#shift(places, -1);
  }

  /** Drops high bits, or adds zeros. */
  resize(width: number): BitVector {
    checkInteger("a width", width, 1, MAX_WIDTH);
    return this.#build(() => Array.from({ length: width }, (_, i) => this.#copy(this.bits[i] ?? this.#manager.false)));
  }

  equalTo(other: VectorLike): Bdd {
    const bits = this.#bitsOf(other);
    return this.#manager.scope(() => this.#manager.and(this.bits.map((bit, i) => bit.iff(bits[i]))));
  }

  lessThan(other: VectorLike): Bdd {
    return this.#compare(this.bits, this.#bitsOf(other), this.#manager.false);
  }

  atMost(other: VectorLike): Bdd {
    return this.#compare(this.bits, this.#bitsOf(other), this.#manager.true);
  }

  greaterThan(other: VectorLike): Bdd {
    return this.#compare(this.#bitsOf(other), this.bits, this.#manager.false);
  }

  atLeast(other: VectorLike): Bdd {
    return this.#compare(this.#bitsOf(other), this.bits, this.#manager.true);
  }

  /** Its value in a solution over all variables. */
  valueIn(solution: readonly boolean[]): bigint {
    return BigInt(
      `0b${this.bits
        .map((bit) => Number(bit.evaluate(solution)))
        .reverse()
        .join("")}`,
    );
  }

  keep(): this {
    for (const bit of this.bits) bit.keep();
    return this;
  }

  dispose(): void {
    for (const bit of this.bits) bit.dispose();
  }

  #bitsOf(other: VectorLike): readonly Bdd[] {
    if (other instanceof BitVector) {
      if (other.width === this.width) return other.bits;
      throw new InputError(`the widths ${this.width} and ${other.width} differ; resize one`);
    }
    const isWhole = typeof other === "bigint" || Number.isSafeInteger(other);
    const digits = isWhole && other >= 0 ? other.toString(2) : undefined;
    if (digits === undefined || digits.length > this.width) {
      throw new InputError(
        `expected a bit vector, or a whole number that fits ${this.width} bits, not ${describeValue(other)}`,
      );
    }
    return this.bits.map((_, i) => (digits.at(-1 - i) === "1" ? this.#manager.true : this.#manager.false));
  }

  #build(bits: () => readonly Bdd[]): BitVector {
    return new BitVector(this.#manager.scope(bits));
  }

  /** A handle of its own, so that disposing of one vector leaves another whole. */
  #copy(bit: Bdd): Bdd {
    return bit.and(bit);
  }

  /** Applies `step` once for each of `controls`, and frees the intermediate bits. */
  #fold(
    start: readonly Bdd[],
    controls: readonly Bdd[],
    step: (bits: readonly Bdd[], control: Bdd, place: number) => Bdd[],
  ): BitVector {
    return this.#build(() =>
      controls.reduce((bits: readonly Bdd[], control, place) => {
        const next = this.#manager.scope(() => step(bits, control, place));
        if (bits !== start) for (const bit of bits) bit.dispose();
        return next;
      }, start),
    );
  }

  #sum(a: readonly Bdd[], b: readonly Bdd[], carry: Bdd): Bdd[] {
    return a.map((bit, i) => {
      const differ = bit.xor(b[i]);
      const sum = differ.xor(carry);
      if (i < a.length - 1) carry = differ.ite(carry, bit);
      return sum;
    });
  }

  #shifted(bits: readonly Bdd[], places: number): Bdd[] {
    return bits.map((_, i) => bits[i - places] ?? this.#manager.false);
  }

  #shift(places: number | BitVector, direction: 1 | -1): BitVector {
    if (places instanceof BitVector) {
      return this.#fold(this.bits, places.bits, (bits, control, place) =>
        this.#shifted(bits, direction * 2 ** place).map((moved, i) => control.ite(moved, bits[i])),
      );
    }
    checkInteger("a shift", places, 0);
    return this.#build(() => this.#shifted(this.bits, direction * places).map((bit) => this.#copy(bit)));
  }

  /** True where a < b, and `whenEqual` where a = b. The highest bit in which they differ decides. */
  #compare(a: readonly Bdd[], b: readonly Bdd[], whenEqual: Bdd): Bdd {
    return this.#manager.scope(() => a.reduce((lower, bit, i) => bit.xor(b[i]).ite(b[i], lower), whenEqual));
  }
}

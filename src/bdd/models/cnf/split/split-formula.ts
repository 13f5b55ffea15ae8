/** A formula as a graph of independent parts (a decision-DNNF), and the questions that it answers. */
import { Random } from "../../../../common/random.js";
import type { PossibleValues } from "../../../queries/possible-values.js";
import { plus, ratio, scaled, type Scaled, times } from "../../../queries/scaled.js";
import { literalOf, variableOf } from "../literals.js";
import type { Simplified } from "../simplify.js";

/** The solutions in which the literals hold, with any values of the free variables and any solution of each part. */
export interface Branch {
  literals: readonly number[];
  /** As positive literals. */
  free: readonly number[];
  /** Indices of earlier parts, which share no variable. */
  parts: readonly number[];
}

/** At most two branches, over the same variables and with no solution in common. With none, there is no solution. */
export type Part = readonly Branch[];

export class SplitFormula {
  /** For each named variable, the literal that stands for it in the parts. */
  readonly #literals: number[];

  /** The last part is the whole formula. The variables after the named ones are helpers, which no answer shows. */
  constructor(
    private readonly parts: readonly Part[],
    readonly names: readonly string[],
    private readonly equivalences: Simplified["equivalences"],
  ) {
    const replacements = new Map(equivalences);
    this.#literals = names.map((_, variable) => literalOf(variable, true)).map((own) => replacements.get(own) ?? own);
  }

  get isFalse(): boolean {
    return this.parts[this.parts.length - 1].length === 0;
  }

  nodeCount(): number {
    return this.parts.length;
  }

  /** The solutions in which all these literals hold. */
  given(literals: readonly number[]): SplitFormula {
    if (literals.length === 0) return this;
    const chosen = new Set(literals.map((literal) => Math.sign(literal) * this.#literals[variableOf(literal)]));
    const parts: Part[] = [];
    const narrow = (branch: Branch): Branch => {
      const fixed = branch.free.flatMap((variable) => [variable, -variable].filter((literal) => chosen.has(literal)));
      const free = branch.free.filter((variable) => !chosen.has(variable) && !chosen.has(-variable));
      return { literals: [...branch.literals, ...fixed], free, parts: branch.parts };
    };
    const isPossible = (branch: Branch): boolean =>
      branch.literals.every((literal) => !chosen.has(-literal)) && branch.parts.every((part) => parts[part].length > 0);
    for (const part of this.parts) parts.push(part.map(narrow).filter(isPossible));
    return new SplitFormula(parts, this.names, this.equivalences);
  }

  count(): bigint {
    const counts: bigint[] = [];
    const countOf = ({ free, parts }: Branch): bigint =>
      parts.reduce((product, part) => product * counts[part], 1n) << BigInt(free.length);
    for (const part of this.parts) counts.push(part.reduce((sum, branch) => sum + countOf(branch), 0n));
    return counts[counts.length - 1];
  }

  /** Every branch has a solution, so a value is possible if any branch that the whole formula uses allows it. */
  possibleValues(): PossibleValues {
    const possible = new Set<number>();
    const isUsed = new Uint8Array(this.parts.length).fill(1, -1);
    for (let index = this.parts.length - 1; index >= 0; index--) {
      if (!isUsed[index]) continue;
      for (const { literals, free, parts } of this.parts[index]) {
        for (const literal of literals) possible.add(literal);
        for (const literal of free) possible.add(literal).add(-literal);
        for (const part of parts) isUsed[part] = 1;
      }
    }
    return {
      canBeTrue: this.#literals.map((literal) => possible.has(literal)),
      canBeFalse: this.#literals.map((literal) => possible.has(-literal)),
    };
  }

  /** An endless stream of solutions, each as likely as any other. There must be at least one. */
  *samples(seed: number): Generator<boolean[], never> {
    const probabilities = this.#firstBranchProbabilities();
    const random = new Random(seed, "samples");
    for (;;) {
      const holds = new Set<number>();
      const pending = [this.parts.length - 1];
      for (let index = pending.pop(); index !== undefined; index = pending.pop()) {
        const { literals, free, parts } = this.parts[index][random.fraction() < probabilities[index] ? 0 : 1];
        for (const literal of literals) holds.add(literal);
        for (const literal of free) holds.add(random.fraction() < 0.5 ? literal : -literal);
        for (const part of parts) pending.push(part);
      }
      yield this.#literals.map((literal) => holds.has(literal));
    }
  }

  /** For each part, the fraction of its solutions that are in its first branch. */
  #firstBranchProbabilities(): number[] {
    const two = scaled(2);
    const counts: Scaled[] = [];
    const countOf = ({ free, parts }: Branch): Scaled =>
      [...free.map(() => two), ...parts.map((part) => counts[part])].reduce(times, scaled(1));
    return this.parts.map((part) => {
      const [first = scaled(0), second = scaled(0)] = part.map(countOf);
      const both = plus(first, second);
      counts.push(both);
      return ratio(first, both);
    });
  }
}

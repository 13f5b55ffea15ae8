/** A small set of solutions in which any two variables take each pair of values that they can. */
import type { Random } from "../../../common/random.js";
import type { Graph } from "./graph.js";
import { possibleLiterals } from "./possible.js";
import { bestSolution } from "./samples.js";

/** A solution is fixed in this many batches of variables. More give fewer solutions, and take longer. */
const BATCHES = 32;

/**
 * Each solution starts from a pair that is still missing. It is then fixed a batch at a time, from the solution that
 * adds most pairs with what is fixed so far. The graph must have a solution.
 */
export function* pairwiseSolutions(graph: Graph, variables: readonly number[], random: Random): Generator<number[]> {
  const literals = variables.flatMap((variable) => [2 * variable, 2 * variable + 1]);
  const missing = new MissingPairs(graph, literals);
  do {
    const solution = nextSolution(graph, literals, missing, random);
    missing.cover(solution);
    yield solution;
  } while (missing.counts.some((count) => count > 0));
}

function nextSolution(graph: Graph, literals: readonly number[], missing: MissingPairs, random: Random): number[] {
  const { counts } = missing;
  // Until there are pairs to complete, a literal is worth a little for the pairs that it still lacks.
  const gains = Float64Array.from(counts, (count) => (count + random.fraction()) / (literals.length + 1));
  const isFixed = new Uint8Array(graph.literalCount);
  const fix = (literal: number): void => {
    if (isFixed[literal]) return;
    isFixed[literal] = 1;
    gains[literal ^ 1] = -Infinity;
    missing.forEachPartner(literal, (partner) => gains[partner]++);
  };
  const neediest = (candidates: readonly number[]): number =>
    candidates.reduce((a, b) => (counts[b] > counts[a] ? b : a));
  if (counts.some((count) => count > 0)) {
    const first = neediest(literals);
    const partners: number[] = [];
    missing.forEachPartner(first, (partner) => partners.push(partner));
    [first, neediest(partners)].forEach(fix);
  }
  for (let batches = BATCHES; ; batches--) {
    const solution = bestSolution(graph, gains);
    const open = solution.filter((literal) => counts[literal] > 0 && !isFixed[literal]);
    if (open.length === 0) return solution;
    const lead = (literal: number): number => gains[literal] - gains[literal ^ 1];
    open.sort((a, b) => lead(b) - lead(a));
    open.slice(0, Math.ceil(open.length / batches)).forEach(fix);
  }
}

/** The pairs of literals that some solution has, but none so far. A literal also makes a pair with itself. */
class MissingPairs {
  /** For each literal of the graph, how many pairs it is in. */
  readonly counts: Int32Array;
  /** Each of `literals` has a row of bits, one for each of them. */
  readonly #rows: Int32Array;
  readonly #wordsPerRow: number;
  readonly #placeOf: Int32Array;

  constructor(
    graph: Graph,
    private readonly literals: readonly number[],
  ) {
    this.counts = new Int32Array(graph.literalCount);
    this.#placeOf = new Int32Array(graph.literalCount).fill(-1);
    literals.forEach((literal, place) => (this.#placeOf[literal] = place));
    this.#wordsPerRow = Math.ceil(literals.length / 32);
    this.#rows = new Int32Array(literals.length * this.#wordsPerRow);
    for (let word = 0; word < this.#wordsPerRow; word++) {
      const chosen = literals.slice(32 * word, 32 * word + 32);
      const allowed = new Int32Array(graph.literalCount).fill(~0 >>> (32 - chosen.length));
      chosen.forEach((literal, bit) => (allowed[literal ^ 1] &= ~(1 << bit)));
      const possible = possibleLiterals(graph, allowed);
      literals.forEach((literal, place) => {
        this.#rows[place * this.#wordsPerRow + word] = possible[literal];
        this.counts[literal] += bitCount(possible[literal]);
      });
    }
  }

  forEachPartner(literal: number, visit: (partner: number) => void): void {
    const start = this.#placeOf[literal] * this.#wordsPerRow;
    for (let word = 0; word < this.#wordsPerRow; word++) {
      for (let bits = this.#rows[start + word]; bits !== 0; bits &= bits - 1) {
        visit(this.literals[32 * word + 31 - Math.clz32(bits & -bits)]);
      }
    }
  }

  cover(solution: readonly number[]): void {
    const held = solution.filter((literal) => this.counts[literal] > 0);
    const row = new Int32Array(this.#wordsPerRow);
    for (const literal of held) row[this.#placeOf[literal] >> 5] |= 1 << this.#placeOf[literal];
    for (const literal of held) {
      const start = this.#placeOf[literal] * this.#wordsPerRow;
      for (let word = 0; word < row.length; word++) {
        const covered = this.#rows[start + word] & row[word];
        if (covered === 0) continue;
        this.#rows[start + word] ^= covered;
        this.counts[literal] -= bitCount(covered);
      }
    }
  }
}

function bitCount(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

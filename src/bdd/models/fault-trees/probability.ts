/** The top event's probability, and how it depends on each basic event, in two passes over its BDD. */
import { type Diagram, TERMINALS } from "../../runtime/diagram.js";

/** A ratio is Infinity or NaN where its divisor is 0. */
export interface Importance {
  probability: number;
  birnbaum: number;
  criticality: number;
  diagnostic: number;
  riskAchievementWorth: number;
  riskReductionWorth: number;
}

/** `probabilities` is indexed by variable. */
export function topProbability(diagram: Diagram, probabilities: readonly number[]): number {
  return failingProbabilities(diagram, probabilities)[diagram.root];
}

/** The probability that a path from each node ends in true. */
function failingProbabilities(
  { levels, lows, highs, variableAt }: Diagram,
  probabilities: readonly number[],
): Float64Array {
  const failing = new Float64Array(levels.length);
  failing[1] = 1;
  for (let node = TERMINALS; node < levels.length; node++) {
    const p = probabilities[variableAt[levels[node]]];
    failing[node] = (1 - p) * failing[lows[node]] + p * failing[highs[node]];
  }
  return failing;
}

/** Both `probabilities` and the result are indexed by variable. */
export function importanceOf(diagram: Diagram, probabilities: readonly number[]): Importance[] {
  const { root, levels, lows, highs, variableAt } = diagram;
  const probabilityAt = variableAt.map((variable) => probabilities[variable]);
  const failing = failingProbabilities(diagram, probabilities);
  const top = failing[root];

  /** The probability that the path from the root comes to each node. */
  const reached = new Float64Array(levels.length);
  const throughLow = new Float64Array(variableAt.length);
  const throughHigh = new Float64Array(variableAt.length);
  const slope = new Float64Array(variableAt.length);
  const skipping = new RangeSums(variableAt.length);
  const follow = (nextLevel: number, child: number, probability: number): void => {
    reached[child] += probability;
    skipping.add(nextLevel, levels[child], probability * failing[child]);
  };
  follow(0, root, 1);
  for (let node = levels.length - 1; node >= TERMINALS; node--) {
    const level = levels[node];
    throughLow[level] += reached[node] * failing[lows[node]];
    throughHigh[level] += reached[node] * failing[highs[node]];
    slope[level] += reached[node] * (failing[highs[node]] - failing[lows[node]]);
    follow(level + 1, lows[node], reached[node] * (1 - probabilityAt[level]));
    follow(level + 1, highs[node], reached[node] * probabilityAt[level]);
  }

  const importance = Array<Importance>(variableAt.length);
  variableAt.forEach((variable, level) => {
    const probability = probabilityAt[level];
    const ifOccurs = throughHigh[level] + skipping.at(level);
    const ifNot = throughLow[level] + skipping.at(level);
    importance[variable] = {
      probability,
      birnbaum: slope[level],
      criticality: (probability * slope[level]) / top,
      diagnostic: (probability * ifOccurs) / top,
      riskAchievementWorth: ifOccurs / top,
      riskReductionWorth: top / ifNot,
    };
  });
  return importance;
}

/** A segment tree. It never subtracts, so a tiny sum beside large ones keeps its digits, and a zero stays zero. */
class RangeSums {
  readonly #sums: Float64Array;

  constructor(private readonly size: number) {
    this.#sums = new Float64Array(2 * size);
  }

  /** Adds to each index from `from` up to, but not including, `to`. */
  add(from: number, to: number, value: number): void {
    for (let left = from + this.size, right = to + this.size; left < right; left >>= 1, right >>= 1) {
      if (left & 1) this.#sums[left++] += value;
      if (right & 1) this.#sums[--right] += value;
    }
  }

  at(index: number): number {
    let sum = 0;
    for (let place = index + this.size; place > 0; place >>= 1) sum += this.#sums[place];
    return sum;
  }
}

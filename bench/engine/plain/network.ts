import { makeRules } from "../../../src/mancala/rules.js";
import { chooseWeights } from "../../../src/mancala/weights/choose-weights.js";
import { NEURONS, type Weights, weightValues } from "../../../src/mancala/weights/weights.js";
import { bowls, offsetOf, Position, threatAndVictims } from "./position.js";

const INPUTS = 20;
const weights = weightValues(chooseWeights(makeRules()) as Weights);
const rows = new Int32Array(INPUTS);
const sums = new Int32Array(NEURONS);

function pick(input: number, row: number): void {
  rows[input] = (input * 48 + Math.min(row, 47)) * NEURONS;
}

function pickRows(ply: number): void {
  const at = offsetOf(ply);
  const own = threatAndVictims(at);
  const other = threatAndVictims(at + 8);
  pick(0, own & 0xff);
  pick(1, other & 0xff);
  pick(2, Position.ownStones(ply) >> 1);
  pick(3, Position.otherStones(ply) >> 1);
  const victims = (other >> 8) | (own & 0xff00);
  for (let bowl = 0; bowl < 16; bowl++) {
    pick(4 + bowl, victims & (1 << bowl) ? 32 + bowls[at + bowl] : Math.min(bowls[at + bowl], 31));
  }
}

export const Network = {
  score(ply: number): number {
    pickRows(ply);
    sums.fill(0);
    // Four rows a pass, which saves most of the stores.
    for (let input = 0; input < INPUTS; input += 4) {
      const a = rows[input];
      const b = rows[input + 1];
      const c = rows[input + 2];
      const d = rows[input + 3];
      for (let i = 0; i < NEURONS; i++) sums[i] += weights[a + i] + weights[b + i] + weights[c + i] + weights[d + i];
    }
    let total = 0;
    for (let i = 0; i < NEURONS / 2; i++) total = (total + square(sums[i]) - square(sums[i + NEURONS / 2])) | 0;
    return total >> 5;
  },
};

function square(sum: number): number {
  return Math.imul(sum & ~(sum >> 31), sum);
}

import { networkWeights } from "../../../src/mancala/engine/network.js";
import { bowls, offsetOf, Position } from "./position.js";

const weights = networkWeights();
const sums = new Int32Array(64);
const OUTPUT = 18 * 48 * 64;

function rowOf(at: number, bowl: number): number {
  return (bowl * 48 + Math.min(bowls[at + bowl], 47)) << 6;
}

export const Network = {
  score(ply: number): number {
    const threats = Position.threats(ply);
    const own = (16 * 48 + (threats & 0xff)) << 6;
    const other = (17 * 48 + (threats >> 8)) << 6;
    for (let i = 0; i < 64; i++) sums[i] = weights[own + i] + weights[other + i];
    // Four rows a pass, which saves most of the stores.
    for (let bowl = 0, at = offsetOf(ply); bowl < 16; bowl += 4) {
      const a = rowOf(at, bowl);
      const b = rowOf(at, bowl + 1);
      const c = rowOf(at, bowl + 2);
      const d = rowOf(at, bowl + 3);
      for (let i = 0; i < 64; i++) sums[i] += weights[a + i] + weights[b + i] + weights[c + i] + weights[d + i];
    }
    let total = 0;
    for (let i = 0; i < 64; i++) total = (total + Math.imul(sums[i] & ~(sums[i] >> 31), weights[OUTPUT + i])) | 0;
    return total >> 9;
  },
};

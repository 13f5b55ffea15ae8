/** The kernel's cache of the network's results, on an Int32Array: an entry is a check and a score. */
import { Network } from "./network.js";
import { hashOf } from "./table.js";

const BITS = 11;
const entries = new Int32Array(2 << BITS);

export const EvaluationCache = {
  score(ply: number): number {
    const { keyA, keyB } = hashOf(ply);
    const entry = (keyA >>> (32 - BITS)) << 1;
    if (entries[entry] !== keyB) {
      entries[entry] = keyB;
      entries[entry + 1] = Network.score(ply);
    }
    return entries[entry + 1];
  },
};

import { checkInteger } from "../common/arguments.js";
import { InputError } from "../common/errors.js";
import { MAX_DEPTH } from "./defaults.js";
import { formFor, Kernel, wasmKernel } from "./engine/kernel.js";
import { legalMoves } from "./game.js";
import type { GameState } from "./position.js";
import type { Rules } from "./rules.js";

/** Some minutes of work. */
const MAX_SEQUENCES = 1e11;
/** From here on, the growth from one depth to the next is a fair guide to the rest. */
const ENOUGH_TO_FORECAST = 1e6;

/** The number of sequences of exactly `depth` sowings. */
export function perft(rules: Rules, state: GameState, depth: number): number {
  checkInteger("depth", depth, 0, MAX_DEPTH);
  if (legalMoves(rules, state).length === 0 || state.player === null) return depth === 0 ? 1 : 0;
  const kernel = new Kernel(rules, wasmKernel(formFor(state.board)), { tableMegabytes: 0 });
  const quiet = kernel.setRoot(state);
  let sequences = 1;
  for (let reached = 1; reached <= depth && sequences > 0; reached++) {
    const shallower = sequences;
    sequences = kernel.exports.perft(kernel.root, reached, quiet);
    const growth = sequences / shallower;
    if (sequences > ENOUGH_TO_FORECAST && sequences * growth ** (depth - reached) > MAX_SEQUENCES) {
      const deepest = reached + Math.floor(Math.log(MAX_SEQUENCES / sequences) / Math.log(growth));
      throw new InputError(
        `depth ${depth} would take too long: from here, ${deepest} is the most within 10^11 sequences`,
      );
    }
  }
  return sequences;
}

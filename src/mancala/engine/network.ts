/**
 * The learned evaluation's weights. There are 18 inputs of 48 rows: the mover's bowls from `a`, the other's, then
 * the mover's threat and the other's. A bowl picks its row by its stones, up to 47. A threat is the player's largest
 * capture, up to 23, plus 24 if they have a move that moves again. The picked rows are summed, negative sums become
 * 0, and the last row weighs the result. Shifted right by 9, that is the mover's future gain in 64ths of a stone.
 */
import { type Board, stonesInBowls } from "../position.js";
import { PRESETS, type Rules, sameRules } from "../rules.js";
import { WEIGHTS } from "./weights.js";

let weights: Int16Array | undefined;

export function networkWeights(): Int16Array {
  return (weights ??= Int16Array.from(JSON.parse(`[${WEIGHTS.replaceAll("\n", ",")}]`) as number[]));
}

/** The network has learned Mancala2003. Where a game starts, and an early end, do not change what a position is worth. */
export function networkApplies(rules: Rules, board: Board): boolean {
  const learned = PRESETS.mancala2003;
  const { stones, quietLimit, endAtMajority } = learned;
  return sameRules({ ...rules, stones, quietLimit, endAtMajority }, learned) && stonesInBowls(board) <= 8 * 2 * stones;
}

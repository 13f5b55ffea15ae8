/**
 * MTD(f) over the kernel: null-window searches close in on the value. A search runs in slices, each from
 * the root, with what is proved kept in the transposition table. Between slices the tables grow to match the work done,
 * and the networks that order moves are trained.
 */
import { BOWL_LETTERS, leadOf, type Position, stonesInBowls } from "../position.js";
import type { Rules } from "../rules.js";
import { installEndgame } from "./endgame.js";
import { inRound, instantiate } from "./kernel.js";
import { BUCKET_BITS, HELPED_NODES, LAYER, TARGET, UNKNOWN } from "./kernel/layout.js";
import { createWorkspace } from "./memory.js";
import { arrangements, endgameSizes } from "./sizes.js";
import { trainNetworks } from "./training.js";
import type { Solution, SolveOptions } from "./types.js";

const MIN_SLICE_NODES = 20_000;
const MAX_SLICE_NODES = 2 ** 27;
const NODES_PER_BUCKET = 4;
/** A shorter job would not repay the training. */
const MIN_NODES_FOR_TRAINING = 1_000_000;
const NODES_PER_TRAINING_POSITION = 2;
/** The next endgame table is built once the search has visited a node for every so many of its entries. */
const ENTRIES_PER_NODE = 75;

/** `checkTime` is given the bounds so far, and throws to give up. */
export function solveInKernel(
  rules: Rules,
  position: Position,
  options: SolveOptions,
  checkTime: (lower: number, upper: number) => void,
): Solution {
  const { helpers, onProgress } = options;
  const stones = stonesInBowls(position.board);
  const lead = leadOf(position.board, position.player);
  const { memory, words, maxBucketBits } = createWorkspace(rules, position, 1 + (helpers?.count ?? 0));
  const kernel = instantiate(memory);
  const sizes = endgameSizes(rules, stones);
  let endgameStones = 0;
  let nodes = 0;
  let helpersStarted = 0;
  // The lower bound starts below every possible value, so at least one search fails high and yields a best move.
  let lower = -stones - 1;
  let upper = stones;
  let guess = 0;
  let lane = 0;

  const known = (): { lower: number; upper: number } => ({
    lower: lead + Math.max(lower, -stones),
    upper: lead + upper,
  });
  const giveUpIfLate = (): void => checkTime(known().lower, known().upper);

  const growResources = (): void => {
    while (nodes >= MIN_SLICE_NODES && helpersStarted < (helpers?.count ?? 0)) helpers?.start(memory, ++helpersStarted);
    if (sizes.length > 0 && (nodes === 0 || nodes * ENTRIES_PER_NODE >= arrangements(2 * rules.bowls, sizes[0]))) {
      endgameStones = sizes.shift() as number;
      installEndgame(kernel, words, rules, endgameStones, options);
      // A new table changes what proofs cost, and gives exact values nearer the root.
      if (nodes >= MIN_NODES_FOR_TRAINING && endgameStones < stones) {
        trainNetworks(kernel, words, nodes / NODES_PER_TRAINING_POSITION, giveUpIfLate);
        guess = Math.round(kernel.estimateRoot());
      }
    }
    const bits = words[BUCKET_BITS / 4];
    if (bits < maxBucketBits && nodes > NODES_PER_BUCKET * 2 ** bits) kernel.doubleBounds();
  };

  while (lower < upper) {
    growResources();
    const target = Math.max(lower + 1, Math.min(upper, guess));
    words[LAYER / 4] = -1;
    words[TARGET / 4] = target;
    const slice = Math.min(MAX_SLICE_NODES, Math.max(MIN_SLICE_NODES, nodes / 32));
    const bound = inRound(words, () => kernel.test(0, slice));
    nodes += kernel.nodesSearched() + (Atomics.exchange(words, HELPED_NODES / 4, 0) >>> 0);
    if (bound === UNKNOWN) {
      onProgress?.({ stage: "search", stones, nodes, ...known() });
      giveUpIfLate();
    } else if (bound >= target) {
      guess = lower = bound;
      lane = kernel.provenLane();
    } else {
      guess = upper = bound;
    }
  }
  return { value: lead + lower, move: [BOWL_LETTERS[rules.bowls - 1 - lane], "l"], nodes, endgameStones };
}

/** Trains the networks that order the kernel's moves, on the job in hand. */
import type { Kernel } from "./kernel.js";
import { TRAINED_BLOCKS } from "./kernel/layout.js";

/** Self-play sees the new weights after each batch. Rounding them takes time for each block, so a batch is this long for each. */
const BATCH_POSITIONS = 2000;
const FIRST_RATE = 0.02;

/** Goes on from any earlier training, at a rate that falls to zero. It pauses after each batch. */
export function* trainNetworks(
  kernel: Kernel,
  words: Int32Array,
  positions: number,
  blocks: number,
): Generator<void, void> {
  kernel.useBlocks(blocks);
  kernel.randomizeBlocks(words[TRAINED_BLOCKS / 4]);
  const batch = blocks * BATCH_POSITIONS;
  for (let done = 0; done < positions; done += batch) {
    kernel.train(batch, FIRST_RATE * (1 - done / positions));
    yield;
  }
  words[TRAINED_BLOCKS / 4] = blocks;
}

/** Trains the networks that order the kernel's moves, on the job in hand. A training can be stopped and saved between batches. */
import type { Kernel } from "./kernel.js";
import { POSITIONS_LEARNED, POSITIONS_TO_LEARN, TRAINED_BLOCKS } from "./kernel/layout.js";

/** Self-play sees the new weights after each batch. Rounding them is work for every block, so a batch grows with them. */
const BATCH_POSITIONS_PER_BLOCK = 2000;
const FIRST_RATE = 0.02;

/** Blocks that were trained before keep their weights. */
export function startTraining(kernel: Kernel, words: Int32Array, positions: number, blocks: number): void {
  const trainedBefore = words[TRAINED_BLOCKS / 4];
  words[TRAINED_BLOCKS / 4] = blocks;
  kernel.randomizeBlocks(trainedBefore);
  words[POSITIONS_LEARNED / 4] = 0;
  words[POSITIONS_TO_LEARN / 4] = positions;
}

export function trainingProgress(words: Int32Array): { done: number; total: number } {
  return { done: words[POSITIONS_LEARNED / 4], total: words[POSITIONS_TO_LEARN / 4] };
}

export function isTraining(words: Int32Array): boolean {
  return words[POSITIONS_LEARNED / 4] < words[POSITIONS_TO_LEARN / 4];
}

/** The learning rate falls to zero over the training. */
export function trainBatch(kernel: Kernel, words: Int32Array): void {
  const { done, total } = trainingProgress(words);
  const blocks = words[TRAINED_BLOCKS / 4];
  const batch = Math.min(blocks * BATCH_POSITIONS_PER_BLOCK, total - done);
  kernel.train(batch, FIRST_RATE * (1 - done / total));
  words[POSITIONS_LEARNED / 4] = done + batch;
}

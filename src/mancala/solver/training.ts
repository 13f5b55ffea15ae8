/** Trains the networks that order the kernel's moves, on the job in hand. */
import type { Kernel } from "./kernel.js";
import { TRAINED } from "./kernel/layout.js";

/** Self-play sees the new weights after each batch. */
const BATCH_POSITIONS = 2000;
const FIRST_RATE = 0.02;

/** Goes on from any earlier training, at a rate that falls to zero. It pauses after each batch. */
export function* trainNetworks(kernel: Kernel, words: Int32Array, positions: number): Generator<void, void> {
  if (!words[TRAINED / 4]) kernel.randomizeNetworks();
  for (let done = 0; done < positions; done += BATCH_POSITIONS) {
    kernel.train(BATCH_POSITIONS, FIRST_RATE * (1 - done / positions));
    yield;
  }
  words[TRAINED / 4] = 1;
}

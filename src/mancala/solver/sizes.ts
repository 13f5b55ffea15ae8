/** How many rows and positions there are, and so which jobs the kernel takes and how big their tables get. */
import type { Rules } from "../rules.js";

const MAX_KERNEL_STONES = 255;
/** An entry of the endgame table is a signed byte. */
const MAX_ENDGAME_STONES = 127;
/** A search that outgrows one endgame table gets the next. The last holds 24 stones of Kalah. */
const ENDGAME_BYTES = [3e5, 1e7, 9e7, 3.6e8, 1.3e9];

/** The ways to put at most `stones` into `bowls`. */
export function arrangements(bowls: number, stones: number): number {
  if (stones < 0) return 0;
  let count = 1;
  for (let i = 1; i <= bowls; i++) count = (count * (stones + i)) / i;
  return count;
}

/** Whether a bowl fits a byte, a row's rank 32 bits, and a key 64. A key includes the lead where that can end the game. */
export function fitsKernel({ bowls, endAtMajority }: Rules, stones: number): boolean {
  return stones <= MAX_KERNEL_STONES && arrangements(bowls, stones) < (endAtMajority ? 2 ** 27.5 : 2 ** 32);
}

/** The most stones in each endgame table that a job may use, smallest first. */
export function endgameSizes({ bowls, endAtMajority, relay }: Rules, stones: number, maxBytes = Infinity): number[] {
  // A table without the stores cannot know when one of them has a majority, and filling one assumes that a sowing does
  // the same whatever the other row holds.
  if (endAtMajority || relay) return [];
  const sizes = ENDGAME_BYTES.filter((bytes) => bytes <= maxBytes).map((bytes) => {
    let size = Math.min(stones, MAX_ENDGAME_STONES);
    while (arrangements(2 * bowls, size) > bytes) size--;
    return size;
  });
  return [...new Set(sizes)];
}

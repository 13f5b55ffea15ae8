/** Puts an endgame table into the kernel's memory, from the cache or by filling it. */
import type { Rules } from "../rules.js";
import { inRound, type Kernel } from "./kernel.js";
import { ENDGAME, ENDGAME_STONES, LAYER, NEXT_SPLIT } from "./kernel/layout.js";
import { arrangements } from "./sizes.js";
import type { SolverOptions } from "./types.js";

/** The settings on which a position's future gain depends. */
export function nameOfRules({ bowls, sownStores, skipOrigin, relay, extraTurn, capture, leftovers }: Rules): string {
  const settings = [sownStores, skipOrigin ? "skip" : "refill", extraTurn ? "again" : "once", capture, leftovers];
  return [`${bowls}bowls`, ...settings, ...(relay ? ["relay"] : [])].join("_");
}

/** Returns the table's bytes. */
export function installEndgame(
  kernel: Kernel,
  words: Int32Array,
  rules: Rules,
  stones: number,
  { cache, onProgress }: SolverOptions,
): Uint8Array {
  const total = arrangements(2 * rules.bowls, stones);
  const table = new Uint8Array(words.buffer, words[ENDGAME / 4] >>> 0, total);
  const name = `${nameOfRules(rules)}_${stones}stones`;
  words[ENDGAME_STONES / 4] = stones;
  kernel.placeLines();
  if (cache?.load(name, table)) return table;

  kernel.mapRows();
  for (let layer = 0; layer <= stones; layer++) {
    words[LAYER / 4] = layer;
    words[NEXT_SPLIT / 4] = 0;
    inRound(words, () => kernel.fill(0));
    onProgress?.({ stage: "table", stones, done: arrangements(2 * rules.bowls, layer), total });
  }
  cache?.save(name, table);
  return table;
}

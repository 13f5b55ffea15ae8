/** Where the search spends less than its depth, and where more. Each risk here was accepted by a match. */
import { AGAIN, STONE } from "./constants";

/** Up to this depth, an estimate that beats the window by `margin` is believed. */
export const TRUSTING_DEPTH: i32 = 4;
/** From this depth, moves are ranked by a glance at each. */
export const GLANCING_DEPTH: i32 = 3;

export class Selectivity {
  @inline static margin(depth: i32): i32 {
    return STONE + 96 * depth;
  }

  /** Off the best line, only so many moves are tried. From depth 3 that is all of a packed board's. */
  @inline static movesWorthTrying(depth: i32): i32 {
    return 3 + 2 * depth * depth;
  }

  /** The first move costs no depth if it moves again. That uses up a stone, so it cannot go on for ever. */
  @inline static extension(outcome: i32, tried: i32): i32 {
    return tried == 0 && outcome & AGAIN ? 1 : 0;
  }

  /**
   * Later moves are first searched less deep: the more so the later they come, and the further their glance falls
   * short of the window. At depths with no glance there is nothing to reduce.
   */
  @inline static reduction(depth: i32, tried: i32, shortfall: i32): i32 {
    const scale = 32 - clz(depth);
    const forLateness = (32 - clz(tried)) * scale * 8;
    const forShortfall = (max(-2 * STONE, min(shortfall, 256 * STONE)) * scale * 20) >> 8;
    return min(depth - 2, (forLateness + forShortfall) >> 6);
  }
}

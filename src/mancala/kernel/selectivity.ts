/** Pruning, extensions and reductions. A change to them is accepted by a match. */
import { AGAIN, STONE } from "./constants";
import { relay } from "./settings";

/** Up to this depth, a node whose estimate exceeds beta by `margin` is not searched. */
export const REVERSE_FUTILITY_DEPTH: i32 = 4;
/** From this depth, moves are ordered by the evaluation after each. */
export const ONE_PLY_ORDERING_DEPTH: i32 = 3;
export const ALL_MOVES: i32 = 32;

export class Selectivity {
  /** One relay changes the whole board, so a difference between estimates then says only a quarter as much. */
  @inline static doubtShift(): i32 {
    return relay ? 2 : 0;
  }

  @inline static margin(depth: i32): i32 {
    return (STONE + 96 * depth) << Selectivity.doubtShift();
  }

  /**
   * Late move pruning: outside PV nodes, only this many moves are tried. Within two sowings of the horizon they are
   * fewer, the further the node's estimate falls short of alpha.
   */
  @inline static lateMoveLimit(depth: i32, shortfall: i32): i32 {
    if (depth > 3) return ALL_MOVES;
    const usual = 1 + 3 * depth;
    return depth == 3
      ? usual
      : max(2, usual - max(-2, ((shortfall >> Selectivity.doubtShift()) / (2 * STONE * depth)) | 0));
  }

  /**
   * The first move costs no depth if it moves again. That uses up a stone, so it cannot go on for ever.
   * Relays move again so often that it does not pay.
   */
  @inline static extension(moveResult: i32, tried: i32): i32 {
    return tried == 0 && moveResult & AGAIN && !relay ? 1 : 0;
  }

  /**
   * Late move reductions: a move is first searched less deep, the later it comes and the further its one-ply score
   * falls short of alpha. Below ONE_PLY_ORDERING_DEPTH moves have no such score, so only lateness counts.
   */
  @inline static reduction(depth: i32, tried: i32, shortfall: i32, isPvNode: bool): i32 {
    if (depth < ONE_PLY_ORDERING_DEPTH) return depth == 2 && tried >= 4 && !isPvNode ? 1 : 0;
    const scale = 32 - clz(depth);
    const forLateness = (32 - clz(tried)) * scale * 8;
    const forShortfall = (max(-2 * STONE, min(shortfall >> Selectivity.doubtShift(), 256 * STONE)) * scale * 20) >> 8;
    return min(depth - 2, (forLateness + forShortfall) >> 6);
  }
}

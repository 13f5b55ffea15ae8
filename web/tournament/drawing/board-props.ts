import type { Drawing, Player } from "../../../src/games/internal.js";

export interface BoardProps<Kind extends Drawing = Drawing> {
  drawing: Kind;
  /** The drawing before the last move. What differs from it is marked. */
  before: Kind | undefined;
  names: readonly [string, string];
  /** Null once the game is over. */
  toMove: Player | null;
  /** Undefined for a game that keeps no score. */
  scores: readonly [number, number] | undefined;
  /** Whose side is at the bottom, or on the right. */
  near: Player | undefined;
}

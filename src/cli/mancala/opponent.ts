import type { Move, Position } from "../../mancala/internal.js";

/** Whom a person plays in the terminal. */
export interface Opponent {
  name: string;
  /** `move` is null if it forfeits. `text` tells the person what happened. */
  move(position: Position): Promise<{ move: Move | null; text: string }>;
  close(): Promise<void>;
}

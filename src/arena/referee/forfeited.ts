import type { ForfeitCause } from "../records/game-record.js";
import type { ProcessExit } from "../process/entrant-process.js";

/** Thrown when an entrant loses the game by its own fault. */
export class Forfeited extends Error {
  constructor(
    override readonly cause: ForfeitCause,
    message: string,
    readonly exit?: ProcessExit,
  ) {
    super(message);
  }
}

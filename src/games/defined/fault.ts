/**
 * A game's own code threw, hung or gave an answer that breaks the interface. It is no InputError, so that nothing
 * mistakes it for an illegal move or a damaged record.
 */
export class GameFault extends Error {
  override name = "GameFault";
  readonly code = "game-fault";

  /** `moves` lead from the start to where it happened. */
  constructor(
    gameId: string,
    readonly problem: string,
    readonly moves: readonly string[],
  ) {
    super(`the game ${gameId} has a fault ${describePlace(moves)}: ${problem}`);
  }
}

export const CHANGED_IN_PLACE =
  "play changed a state in place; it must return a new one, and leave the old one as it was";

const MAX_MOVES_SHOWN = 100;

export function describePlace(moves: readonly string[]): string {
  if (moves.length === 0) return "at the start";
  if (moves.length > MAX_MOVES_SHOWN) return `after ${moves.length} moves`;
  return `after ${moves.join(" ")}`;
}

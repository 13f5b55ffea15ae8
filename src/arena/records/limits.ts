/** Times are CPU seconds of an entrant's whole process tree. */
export interface Limits {
  /** For `getmove`. */
  seconds: number;
  /** For `getfinalmove`, once `getmove` has used up its time. */
  finalSeconds: number;
  /** One budget for all of an entrant's moves in a game, last chances included. Absent if there is none. */
  gameSeconds?: number;
  /** For starting and loading the program. */
  loadSeconds: number;
  memoryMegabytes: number;
  /** When true, entrants may import the game's rules from Abax, but neither its engine nor its solver. */
  forbidEngine?: boolean;
}

export const DEFAULT_LIMITS: Readonly<Limits> = {
  seconds: 60,
  finalSeconds: 1,
  loadSeconds: 10,
  memoryMegabytes: 1024,
};

/** In characters, for each entrant in a game. It is not among `Limits`, since a run may change it when it resumes. */
export const DEFAULT_OUTPUT_LIMIT = 200_000;

/** What the store knows of a competition's schedule: the games that it calls for, and the results that it needs. */
import type { Forfeit } from "../records/game-record.js";

export interface ScheduledGame<Stage extends string = string> {
  /** Lower-case letters, digits and hyphens only, so it can name a file. */
  id: string;
  stage: Stage;
  first: string;
  second: string;
  opening: string[];
  seed: number;
  /** Only where the game's module lays out its start from a seed. Both games of a pair have the same. */
  startSeed?: number;
}

/** What the standings need of a game's record. */
export interface GameResult {
  /** Null for a draw, and when both forfeit. */
  winner: string | null;
  /** The first and the second player's scores on the last board. */
  stores: [number, number];
  forfeits: Pick<Forfeit, "player" | "cause" | "phase">[];
  /** With these, a game that only repeats another can be told. `layout` is the first board, if it came from a seed. */
  moves?: readonly string[];
  layout?: string;
}

/** Gives the games that the results so far call for. `pending` are those of them that have no result. */
export type Planner<Plan extends AnyPlan> = (results: ReadonlyMap<string, GameResult>) => Plan;

export interface AnyPlan {
  games: ScheduledGame[];
  pending: ScheduledGame[];
}

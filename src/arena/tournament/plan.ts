/**
 * A tournament as a pure function of its setup and the results so far. Nothing else is stored, so a resumed run
 * and an undisturbed one cannot differ, whatever order the games finish in.
 */
import type { Player } from "../../mancala/position.js";
import type { Rules } from "../../mancala/rules.js";
import type { ForfeitCause } from "../game.js";

export interface Setup {
  /** The entrants' names. Their order does not matter. */
  names: readonly string[];
  rules: Rules;
  seed: number;
  losers: "consolation" | "double" | "none";
}

/** Each stage takes its own copy of the programs as it starts, and starts only once the one before is complete. */
export const STAGES = ["groups", "knockout", "final"] as const;
export type Stage = (typeof STAGES)[number];

export interface ScheduledGame {
  /** From its place in the schedule. Lower-case letters, digits and hyphens only, so it can name a file. */
  id: string;
  stage: Stage;
  first: string;
  second: string;
  opening: string[];
  seed: number;
}

/** What the standings need of a game's record. */
export interface GameResult {
  /** Null for a draw, and when both forfeit. */
  winner: string | null;
  /** The first and the second player's stores on the last board. */
  stores: [number, number];
  forfeits: { player: Player; cause: ForfeitCause }[];
}

export interface Placing {
  /** From 1, and never shared. */
  rank: number;
  name: string;
  /** As in "champion", "final", "semi-final", "round of 16", "groups" or "disqualified". */
  stageReached: string;
  wins: number;
  draws: number;
  losses: number;
  /** Counted among the losses too. */
  forfeits: number;
}

export interface Plan {
  /** Every game that the results so far call for, played or not, in the schedule's order. */
  games: ScheduledGame[];
  /** Those of `games` that have no result. All belong to one stage, and may be played at once. */
  pending: ScheduledGame[];
  /** How many games there will be in all, if no more extra pairs are needed. */
  expectedGames: number;
  /** What the organiser should know, such as group sizes other than 4 and 5. */
  notes: string[];
  /** Best first; empty until `pending` is. */
  ranking: Placing[];
}

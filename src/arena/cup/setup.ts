/** What a tournament's schedule starts from, and the stages that it goes through. */
import type { GameChoice, GameRules } from "../../games/internal.js";
import type { ScheduledGame } from "../store/scheduled-game.js";
import type { Appeal } from "./appeals.js";

/** What the losers play. */
export const LOSERS_FORMATS = ["consolation", "double", "none"] as const;

export interface Setup<Rules extends GameRules = GameRules> extends GameChoice<Rules> {
  /** The entrants' names. Their order does not matter. */
  names: readonly string[];
  /**
   * The names in the order that the draw shuffles. The default is alphabetical, which anyone can work back to from the
   * groups and the seed. So a cup with pseudonyms has its own.
   */
  drawOrder?: readonly string[];
  seed: number;
  losers: (typeof LOSERS_FORMATS)[number];
  /** Oldest first. Absent where there are none. */
  appeals?: readonly Appeal[];
}

/** Each stage takes its own copy of the programs as it starts, and starts only once the one before is complete. */
export const STAGES = ["groups", "knockout", "final"] as const;
export type Stage = (typeof STAGES)[number];

export type TournamentGame = ScheduledGame<Stage>;

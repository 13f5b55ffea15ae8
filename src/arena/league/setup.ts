/** What a league's schedule starts from. */
import type { GameChoice } from "../../games/internal.js";
import type { Contestant, Players } from "../competition/scores.js";

export interface LeagueEntrant extends Contestant {
  /** It decides the language, and what the naming rule asks for. A built-in has none. */
  fileName?: string;
}

export interface LeagueSetup extends GameChoice, Players {
  seed: number;
  entrants: readonly LeagueEntrant[];
  against: readonly LeagueEntrant[];
  /** The pairs of games in each pairing. */
  pairs: number;
  /** With `none`, games begin at the start. The default is `level`. */
  openings?: "level" | "none";
  /**
   * Set in a league that met its `against` players under version 1 or 2 of the folder. There each entrant has openings
   * of its own, which it must keep for its games to count.
   */
  ownOpenings?: boolean;
  /** The programs whose games were ordered to be played again. Their earlier games no longer count. */
  replays?: readonly Contestant[];
}

export type LeagueFormat = "round-robin" | "by-strength" | "against";

export function formatOf({ entrants, against, opponents }: Players): LeagueFormat {
  if (against.length > 0) return "against";
  return entrants.length - 1 <= opponents ? "round-robin" : "by-strength";
}

/** By code unit, so that no order depends on the locale. */
export function byName(a: { name: string }, b: { name: string }): number {
  return Number(a.name > b.name) - Number(a.name < b.name);
}

/**
 * A tournament as a pure function of its setup and the results so far. Nothing else is stored, so a resumed run
 * and an undisturbed one cannot differ, whatever order the games finish in.
 */
import { InputError } from "../../common/errors.js";
import type { GameChoice, GameRules, Player } from "../../games/internal.js";
import type { ForfeitCause } from "../records/game-record.js";
import type { Bracket } from "./format/brackets.js";
import { drawGroups, drawLot, drawNotes } from "./format/draw.js";
import { type Group, playGroup, type Seed, seedEntrants } from "./format/groups.js";
import { playKnockout, rankEntrants } from "./format/knockout.js";
import { Schedule } from "./format/schedule.js";

export interface Setup<Rules extends GameRules = GameRules> extends GameChoice<Rules> {
  /** The entrants' names. Their order does not matter. */
  names: readonly string[];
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
  /** The first and the second player's scores on the last board. */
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
  groups: Group[];
  /** Everyone whom the groups did not disqualify, best first; empty until the groups are finished. */
  seeding: Seed[];
  /** Empty until the groups are finished. */
  brackets: Bracket[];
  /** Best first; empty until `pending` is. */
  ranking: Placing[];
}

/** `results` is by game id; those of games that the plan does not call for are ignored. */
export function planTournament(setup: Setup, results: ReadonlyMap<string, GameResult>): Plan {
  const { names, seed } = setup;
  if (names.length < 2) throw new InputError(`a tournament needs at least 2 entrants, not ${names.length}`);
  if (new Set(names).size < names.length) throw new InputError("the entrants of a tournament need different names");

  const schedule = new Schedule(setup, results);
  const lot = drawLot(names, seed);
  const groups = drawGroups(names, seed).map((group) => playGroup(schedule, group, lot));
  const seeded = groups.every(({ finished }) => finished);
  // While the groups go on, these two are provisional and only count the games to come.
  const seeding = seedEntrants(groups, lot);
  const knockout = playKnockout(schedule, seeding);

  const { games, pending, foreseen } = schedule;
  const disqualified = names.filter((name) => schedule.outcomesOf(name).some((game) => game.brokeNamingRule)).sort();
  const notes = drawNotes(names.length);
  if (disqualified.length > 0) notes.push(`Disqualified for breaking the naming rule: ${disqualified.join(", ")}.`);
  const ranking = pending.length === 0 ? rankEntrants(schedule, seeding, knockout, lot) : [];
  if (ranking.length > 0 && ranking[0].stageReached !== "champion") {
    notes.push("There is no champion: everyone who could still have won was disqualified.");
  }
  return {
    games,
    pending,
    expectedGames: games.length + foreseen,
    notes,
    groups,
    seeding: seeded ? seeding : [],
    brackets: seeded ? knockout.brackets : [],
    ranking,
  };
}

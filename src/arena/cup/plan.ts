/**
 * A tournament as a pure function of its setup and the results so far. Nothing else is stored, so a resumed run
 * and an undisturbed one cannot differ, whatever order the games finish in.
 */
import { InputError } from "../../common/errors.js";
import type { GameResult } from "../store/scheduled-game.js";
import { appealNotes } from "./appeals.js";
import type { Bracket } from "./brackets.js";
import { drawGroups, drawLot, drawNotes } from "./draw.js";
import { type Group, planGroup, type Seed, seedEntrants } from "./groups.js";
import { type Placing, planKnockout, rankEntrants } from "./knockout.js";
import { Schedule } from "./schedule.js";
import type { Setup, TournamentGame } from "./setup.js";

export interface Plan {
  /** Every game that the results so far call for, played or not, in the schedule's order. */
  games: TournamentGame[];
  /** Those of `games` that have no result. All belong to one stage, and may be played at once. */
  pending: TournamentGame[];
  /** How many games there will be in all, if no more extra pairs are needed. */
  expectedGames: number;
  /** What the organiser should know, such as group sizes other than 4 and 5. */
  notes: string[];
  groups: Group[];
  /** Everyone who is neither withdrawn nor disqualified in the groups, best first; empty until the groups are finished. */
  seeding: Seed[];
  /** Empty until the groups are finished. */
  brackets: Bracket[];
  /** Best first; empty until `pending` is. */
  ranking: Placing[];
}

/** `results` is by game id; those of games that the plan does not call for are ignored. */
export function planTournament(setup: Setup, results: ReadonlyMap<string, GameResult>): Plan {
  const { names, seed, drawOrder } = setup;
  if (names.length < 2) throw new InputError(`a tournament needs at least 2 entrants, not ${names.length}`);
  if (new Set(names).size < names.length) throw new InputError("the entrants of a tournament need different names");

  const schedule = new Schedule(setup, results);
  const lot = drawLot(names, seed, drawOrder);
  const groups = drawGroups(names, seed, drawOrder).map((group) => planGroup(schedule, group, lot));
  const seeded = groups.every(({ finished }) => finished);
  // While the groups go on, these two are provisional and only count the games to come.
  const seeding = seedEntrants(groups, lot);
  const knockout = planKnockout(schedule, seeding);

  const { games, pending, laterGames } = schedule;
  const disqualified = names.filter((name) => schedule.scoresOf(name).some((game) => game.brokeNamingRule)).sort();
  const notes = [...drawNotes(names.length), ...appealNotes(setup.appeals)];
  if (disqualified.length > 0) notes.push(`Disqualified for breaking the naming rule: ${disqualified.join(", ")}.`);
  const ranking = pending.length === 0 ? rankEntrants(schedule, seeding, knockout, lot) : [];
  if (ranking.length > 0 && ranking[0].stageReached !== "champion") {
    const fate = schedule.withdrawn.size > 0 ? "disqualified or withdrawn" : "disqualified";
    notes.push(`There is no champion: everyone who could still have won was ${fate}.`);
  }
  return {
    games,
    pending,
    expectedGames: games.length + laterGames,
    notes,
    groups,
    seeding: seeded ? seeding : [],
    brackets: seeded ? knockout.brackets : [],
    ranking,
  };
}

/** What a run of a tournament reports. */
import type { EngineUser } from "../../entrants/engine-users.js";
import type { SkippedFile } from "../../intake/hand-ins.js";
import type { Teams } from "../../intake/teams.js";
import { type ResultRow, resultRows } from "../../publish/results-csv.js";
import type { GameSummary } from "../../store/stored-games.js";
import type { Bracket } from "../format/brackets.js";
import type { Group } from "../format/groups.js";
import type { FolderRunResult } from "./tournament-run.js";

/** What `abax tournament run --json` prints. */
export interface TournamentReport {
  status: "finished" | "paused" | "interrupted";
  groups: Group[];
  /** Empty until the groups are finished. */
  brackets: Bracket[];
  /** The names, best first. Empty until the tournament is finished, like `results` and `files`. */
  ranking: string[];
  /** The rows of results.csv. */
  results: ResultRow[];
  /** The hand-ins that played with Abax's own engine or solver. */
  engineUsers: EngineUser[];
  /** The finished games, those of earlier runs too, in the schedule's order. */
  games: GameSummary[];
  notes: string[];
  /** The paths of results.csv and results.html. */
  files: string[];
  /** What else is in the hand-in folder. */
  skipped: SkippedFile[];
}

export function reportOf(result: FolderRunResult, teams: Teams | undefined, skipped: SkippedFile[]): TournamentReport {
  const { status, plan, games, engineUsers, files } = result;
  return {
    status,
    groups: plan.groups,
    brackets: plan.brackets,
    ranking: plan.ranking.map(({ name }) => name),
    results: resultRows(plan.ranking, teams, engineUsers),
    engineUsers,
    games,
    notes: plan.notes,
    files,
    skipped,
  };
}

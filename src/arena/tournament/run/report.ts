/** What a run of a tournament reports. */
import type { EngineUser } from "../../entrants/engine-users.js";
import type { SkippedFile } from "../../intake/hand-ins.js";
import { type Pseudonyms, withPseudonyms } from "../../intake/pseudonyms.js";
import type { Teams } from "../../intake/teams.js";
import { type ResultRow, resultRows } from "../../publish/results-csv.js";
import type { GameSummary } from "../../store/stored-games.js";
import type { Appeal } from "../appeals.js";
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
  /** The withdrawals, reinstatements and replays, those of earlier runs too, oldest first. */
  appeals: Appeal[];
  /** The entrants whose files are gone, but who are not withdrawn. Their stored copies play on. */
  missing: string[];
  /** The paths of results.csv and results.html. */
  files: string[];
  /** What else is in the hand-in folder. */
  skipped: SkippedFile[];
}

/** It names flags, since the command prints these notes as they are. The options have the same names. */
function missingFilesNote(names: readonly string[]): string {
  return (
    `No file is among the hand-ins for ${names.join(", ")}, so the stored copy counts. ` +
    "Take an entrant out with --withdraw NAME, or put a file back and play its games again with --replay NAME."
  );
}

export function reportOf(
  result: FolderRunResult,
  teams: Teams | undefined,
  skipped: SkippedFile[],
  pseudonyms: Pseudonyms,
): TournamentReport {
  const { status, plan, games, engineUsers, files, appeals, missing } = result;
  return {
    status,
    groups: plan.groups,
    brackets: plan.brackets,
    ranking: plan.ranking.map(({ name }) => name),
    results: resultRows(withPseudonyms(plan.ranking, pseudonyms), teams, engineUsers, appeals),
    engineUsers,
    games,
    notes: missing.length > 0 ? [...plan.notes, missingFilesNote(missing)] : plan.notes,
    appeals: (appeals ?? []).map(({ action, name }) => ({ action, name })),
    missing,
    files,
    skipped,
  };
}

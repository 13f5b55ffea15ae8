/** results.csv, from which the grades are read. */
import { stringify } from "csv-stringify/sync";
import type { EngineUse } from "../../games/node/internal.js";
import type { EngineUser } from "../entrants/engine-users.js";
import { nameKey } from "../intake/hand-ins.js";
import { type Appeal, describeAppealsOf } from "../tournament/appeals.js";
import type { Placing } from "../tournament/format/knockout.js";
import type { Teams } from "../intake/teams.js";
import { isDefaultGame } from "./wording.js";

export interface ResultRow extends Placing {
  team: string | null;
  /** The best rank among the team's programs. Without a team, the entrant's own. */
  teamRank: number;
  /** How the entrant used Abax's own engine or solver, if it was seen to. */
  engineUse: EngineUse | null;
  /** As in "withdrawn" or "replayed", or empty. Only a tournament that has had an appeal has this column. */
  appeal?: string;
  /** What the posted page calls the entrant, if not by its name. */
  pseudonym?: string;
}

const COLUMNS: Record<Exclude<keyof ResultRow, "appeal" | "pseudonym">, string> = {
  rank: "rank",
  name: "name",
  team: "team",
  teamRank: "team rank",
  stageReached: "stage reached",
  wins: "wins",
  draws: "draws",
  losses: "losses",
  forfeits: "forfeits",
  engineUse: "engine use",
};

/** `ranking` is best first. */
export function resultRows(
  ranking: readonly Placing[],
  teams: Teams = new Map(),
  engineUsers: readonly EngineUser[] = [],
  appeals?: readonly Appeal[],
): ResultRow[] {
  const uses = new Map(engineUsers.map(({ name, use }) => [name, use]));
  const best = new Map<string, number>();
  return ranking.map((placing) => {
    const engineUse = uses.get(placing.name) ?? null;
    const appeal = appeals && { appeal: describeAppealsOf(placing.name, appeals) };
    const team = teams.get(nameKey(placing.name))?.team;
    if (team === undefined) return { ...placing, team: null, teamRank: placing.rank, engineUse, ...appeal };
    const teamRank = best.get(team) ?? placing.rank;
    best.set(team, teamRank);
    return { ...placing, team, teamRank, engineUse, ...appeal };
  });
}

/** Abax has an engine only for the default game, so the others need no column for its use. Pseudonyms come last, if any. */
export function columnsFor(
  game: string | undefined,
  columns: Record<string, string>,
  rows: readonly { name: string; pseudonym?: string }[],
): Record<string, string> {
  const kept = Object.entries(columns).filter(([field]) => field !== "engineUse" || isDefaultGame(game));
  return Object.fromEntries(rows.some(({ pseudonym }) => pseudonym) ? [...kept, ["pseudonym", "pseudonym"]] : kept);
}

export function formatResults(
  ranking: readonly Placing[],
  teams?: Teams,
  engineUsers?: readonly EngineUser[],
  appeals?: readonly Appeal[],
  game?: string,
): string {
  const columns = columnsFor(game, appeals ? { ...COLUMNS, appeal: "appeal" } : COLUMNS, ranking);
  return stringify(resultRows(ranking, teams, engineUsers, appeals), { header: true, columns, escape_formulas: true });
}

/** results.csv, from which the grades are read. */
import { stringify } from "csv-stringify/sync";
import type { EngineUse } from "../../games/node/internal.js";
import type { EngineUser } from "../entrants/engine-users.js";
import { nameKey } from "../intake/hand-ins.js";
import type { Placing } from "../tournament/format/knockout.js";
import type { Teams } from "../intake/teams.js";

export interface ResultRow extends Placing {
  team: string | null;
  /** The best rank among the team's programs. Without a team, the entrant's own. */
  teamRank: number;
  /** How the entrant used Abax's own engine or solver, if it was seen to. */
  engineUse: EngineUse | null;
}

const COLUMNS: Record<keyof ResultRow, string> = {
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
): ResultRow[] {
  const uses = new Map(engineUsers.map(({ name, use }) => [name, use]));
  const best = new Map<string, number>();
  return ranking.map((placing) => {
    const engineUse = uses.get(placing.name) ?? null;
    const team = teams.get(nameKey(placing.name))?.team;
    if (team === undefined) return { ...placing, team: null, teamRank: placing.rank, engineUse };
    const teamRank = best.get(team) ?? placing.rank;
    best.set(team, teamRank);
    return { ...placing, team, teamRank, engineUse };
  });
}

export function formatResults(ranking: readonly Placing[], teams?: Teams, engineUsers?: readonly EngineUser[]): string {
  return stringify(resultRows(ranking, teams, engineUsers), { header: true, columns: COLUMNS, escape_formulas: true });
}

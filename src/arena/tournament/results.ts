/** results.csv, from which the grades are read. */
import { stringify } from "csv-stringify/sync";
import { nameKey } from "./hand-ins.js";
import type { Placing } from "./plan.js";
import type { Teams } from "./teams.js";

export interface Result extends Placing {
  team: string | null;
  /** The best rank among the team's programs. Without a team, the entrant's own. */
  teamRank: number;
}

const COLUMNS: Record<keyof Result, string> = {
  rank: "rank",
  name: "name",
  team: "team",
  teamRank: "team rank",
  stageReached: "stage reached",
  wins: "wins",
  draws: "draws",
  losses: "losses",
  forfeits: "forfeits",
};

/** `ranking` is best first. */
export function withTeams(ranking: readonly Placing[], teams: Teams = new Map()): Result[] {
  const best = new Map<string, number>();
  return ranking.map((placing) => {
    const team = teams.get(nameKey(placing.name))?.team;
    if (team === undefined) return { ...placing, team: null, teamRank: placing.rank };
    const teamRank = best.get(team) ?? placing.rank;
    best.set(team, teamRank);
    return { ...placing, team, teamRank };
  });
}

export function formatResults(ranking: readonly Placing[], teams?: Teams): string {
  return stringify(withTeams(ranking, teams), { header: true, columns: COLUMNS, escape_formulas: true });
}

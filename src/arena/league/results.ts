/** A league's results.csv, from which the grades are read. */
import { stringify } from "csv-stringify/sync";
import type { EngineUse } from "../../games/node/internal.js";
import type { EngineUser } from "../entrants/engine-users.js";
import { nameKey } from "../intake/hand-ins.js";
import type { Teams } from "../intake/teams.js";
import { columnsFor } from "../publish/results-csv.js";
import type { Standing } from "./standings.js";

export interface LeagueStanding extends Standing {
  team: string | null;
  /** The best rank among the team's programs. Without a team, the entrant's own. */
  teamRank: number;
  /** How the entrant used Abax's own engine or solver, if it was seen to. */
  engineUse: EngineUse | null;
  /** What the posted page calls the entrant, if not by its name. */
  pseudonym?: string;
}

const COLUMNS: Record<Exclude<keyof LeagueStanding, "pseudonym">, string> = {
  rank: "rank",
  name: "name",
  team: "team",
  teamRank: "team rank",
  score: "score",
  expectedScore: "expected score",
  elo: "elo",
  rankLow: "rank low",
  rankHigh: "rank high",
  games: "games",
  wins: "wins",
  draws: "draws",
  losses: "losses",
  forfeits: "forfeits",
  disqualified: "disqualified",
  engineUse: "engine use",
};

/** `standings` is best first. */
export function withTeamsAndEngineUse(
  standings: readonly Standing[],
  teams: Teams | undefined,
  engineUsers: readonly EngineUser[],
): LeagueStanding[] {
  const uses = new Map(engineUsers.map(({ name, use }) => [name, use]));
  const bestRanks = new Map<string, number>();
  return standings.map((standing) => {
    const team = teams?.get(nameKey(standing.name))?.team ?? null;
    if (team !== null && !bestRanks.has(team)) bestRanks.set(team, standing.rank);
    const teamRank = team === null ? standing.rank : (bestRanks.get(team) as number);
    return { ...standing, team, teamRank, engineUse: uses.get(standing.name) ?? null };
  });
}

export function formatStandings(standings: LeagueStanding[], game: string | undefined): string {
  return stringify(standings, {
    header: true,
    columns: columnsFor(game, COLUMNS, standings),
    escape_formulas: true,
    cast: {
      boolean: (value) => (value ? "yes" : ""),
      // A negative rating is a number, and must not be escaped as a formula.
      number: (value) => ({ value: String(value), escape_formulas: false }),
    },
  });
}

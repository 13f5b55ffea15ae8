/** Which programs earn no grade by their games, and why. */
import type { EngineUser } from "../entrants/engine-users.js";
import type { GameSummary } from "../store/stored-games.js";

export interface Exclusion {
  reason: string;
  /** Its games count for nobody. */
  voidsGames: boolean;
  /** It gets the grade that a teammate's program has earned. */
  sharesTeamGrade: boolean;
  /** It gets the grade that the instructor names for such programs. */
  takesFallback: boolean;
}

/** By name. Where a program has several reasons, the later one here holds. */
export function findExclusions(
  games: readonly GameSummary[],
  engineUsers: readonly EngineUser[],
  withdrawn: Iterable<string>,
): Map<string, Exclusion> {
  const forfeits = games.flatMap(({ first, second, forfeits }) =>
    forfeits.map((forfeit) => ({ ...forfeit, name: [first, second][forfeit.player] })),
  );
  const moved = new Set(
    games.flatMap(({ first, second, movesMade }) => [first, second].filter((_, i) => movesMade[i])),
  );
  const exclusions = new Map<string, Exclusion>();
  for (const { name, cause, message } of forfeits) {
    // A program without a forfeit may never have moved either, if all its opponents failed first.
    if (moved.has(name) || exclusions.has(name)) continue;
    const reason = `${name} never made a legal move (${cause}: ${message.split("\n")[0]})`;
    exclusions.set(name, { reason, voidsGames: true, sharesTeamGrade: true, takesFallback: true });
  }
  for (const { name } of forfeits.filter(({ cause }) => cause === "naming")) {
    const reason = `${name} was disqualified for breaking the naming rule`;
    const neverMoved = !moved.has(name);
    exclusions.set(name, { reason, voidsGames: neverMoved, sharesTeamGrade: true, takesFallback: neverMoved });
  }
  for (const { name } of engineUsers) {
    const reason = `${name} plays as Abax's own engine`;
    exclusions.set(name, { reason, voidsGames: true, sharesTeamGrade: false, takesFallback: true });
  }
  for (const name of withdrawn) {
    const reason = `${name} was withdrawn`;
    exclusions.set(name, { reason, voidsGames: true, sharesTeamGrade: false, takesFallback: false });
  }
  return exclusions;
}

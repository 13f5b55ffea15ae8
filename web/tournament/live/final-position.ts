/** How far the final has been shown in this browser tab, and the tournament as the class knows it by then. */
import { useState } from "preact/hooks";
import { Tournament } from "../tournament.js";

export interface FinalPosition {
  /** The id of the game on show. The final's earlier games have been shown. */
  game: string;
  move: number;
}

/** The position is undefined unless a final is being shown. It survives a reload. */
export function useFinalPosition(
  tournament: Tournament,
): [FinalPosition | undefined, (position: FinalPosition | undefined) => void] {
  const key = `abax-final ${JSON.stringify(tournament.settings)}`;
  const [position, setPosition] = useState(() => readPosition(key));
  const save = (next: FinalPosition | undefined): void => {
    setPosition(next);
    try {
      if (next) sessionStorage.setItem(key, JSON.stringify(next));
      else sessionStorage.removeItem(key);
    } catch {
      // Where storage is blocked, a reload goes back to the start of the final.
    }
  };
  return [position, save];
}

function readPosition(key: string): FinalPosition | undefined {
  try {
    return (JSON.parse(sessionStorage.getItem(key) ?? "null") as FinalPosition | null) ?? undefined;
  } catch {
    return undefined;
  }
}

/** The ids of the final's games that come before the one on show. */
export function gamesShown({ finalGames }: Tournament, position: FinalPosition | undefined): string[] {
  const ids = finalGames.map(({ id }) => id);
  return position ? ids.slice(0, Math.max(0, ids.indexOf(position.game))) : [];
}

/** The same tournament without the results that are still to be shown. It is the same object if there are none. */
export function withoutUnshownResults(tournament: Tournament, position: FinalPosition | undefined): Tournament {
  if (!position) return tournament;
  const { settings, results, engineUsers, finalGames } = tournament;
  const unshown = new Set(finalGames.slice(gamesShown(tournament, position).length).map(({ id }) => id));
  const known = [...results.values()].filter(({ id }) => !unshown.has(id));
  return known.length === results.size ? tournament : new Tournament(settings, known, engineUsers);
}

/** How far the final has been shown in this browser tab, and the tournament as the class knows it by then. */
import * as z from "zod/mini";
import { useStoredState } from "../../common/stored-state.js";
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
  return useStoredState<FinalPosition | undefined>(
    `final ${JSON.stringify(tournament.settings)}`,
    undefined,
    z.object({ game: z.string(), move: z.int() }),
  );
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

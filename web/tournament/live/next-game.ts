/** Which game the big screen shows next. */
import type { TournamentGame } from "../../../src/arena/publish/internal.js";
import type { TournamentData } from "../tournament.js";

/**
 * Every game of the final is shown, in order, even one that was over in a moment or was played beside another.
 * Before the final only running games are, with the pairing of `previous` first and the consolation last.
 */
export function nextGame(
  { tournament, live }: TournamentData,
  seen: ReadonlySet<string>,
  previous?: TournamentGame,
): string | undefined {
  const final = tournament.finalGames.find(({ id }) => !seen.has(id))?.id;
  const running = live.map(({ id }) => id);
  if (final && (running.includes(final) || tournament.results.has(final))) return final;
  // A later game of the final waits for its turn.
  if (tournament.finalGames.some(({ id }) => running.includes(id))) return undefined;
  const rematch = previous && tournament.meetingOf(previous).games.find(({ id }) => running.includes(id));
  return rematch?.id ?? running.find((id) => !id.startsWith("consolation")) ?? running[0];
}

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
  const final = tournament.plan.games.find(({ id, stage }) => stage === "final" && !seen.has(id))?.id;
  const running = live.map(({ id }) => id);
  if (final && (running.includes(final) || tournament.results.has(final))) return final;
  const rematch = previous && tournament.meetingOf(previous).games.find(({ id }) => running.includes(id));
  return rematch?.id ?? running.find((id) => !id.startsWith("consolation")) ?? running[0];
}

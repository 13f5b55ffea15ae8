/** Keeps track of the game on the big screen, and of the games that it has shown. */
import { useLayoutEffect, useState } from "preact/hooks";
import type { TournamentGame } from "../../../src/arena/publish/internal.js";
import type { TournamentData } from "../tournament.js";
import { type FinalPosition, gamesShown } from "./final-position.js";
import { nextGame } from "./next-game.js";

interface Playlist {
  /** The game on show, if any. */
  scheduled: TournamentGame | undefined;
  /** A final that was over before the screen opened waits for `restart`. Any other starts by itself. */
  waiting: boolean;
  choose: (id: string) => void;
  moveOn: () => void;
  /** Shows the final from its first move. */
  restart: () => void;
  restartCount: number;
}

export function usePlaylist(
  data: TournamentData,
  position: FinalPosition | undefined,
  onPosition: (position: FinalPosition | undefined) => void,
): Playlist {
  const { tournament } = data;
  const { finished, finalGames, plan } = tournament;
  const [seen] = useState(() => new Set(gamesShown(tournament, position)));
  const [waiting, setWaiting] = useState(finished && !position);
  const [restartCount, setRestartCount] = useState(0);
  const [chosen, setChosen] = useState<{ id?: string }>({});
  // A game whose record was taken away will be played, and shown, again.
  useLayoutEffect(() => {
    for (const id of seen) if (!tournament.results.has(id)) seen.delete(id);
    if (!finished) setWaiting(false);
  }, [tournament]);

  const kept = chosen.id !== undefined && tournament.games.has(chosen.id);
  const next = waiting ? undefined : nextGame(data, seen);
  const id = kept ? chosen.id : next;
  useLayoutEffect(() => {
    if (id !== chosen.id) setChosen({ id });
  }, [id, chosen]);
  const scheduled = id === undefined ? undefined : tournament.games.get(id);

  // The other tabs hide the final's results from when the finalists are announced until the champion is.
  const rewind = (): void => onPosition({ game: finalGames[0].id, move: 0 });
  const finalIsNext = plan.pending.at(0)?.stage === "final";
  useLayoutEffect(() => {
    if (finalIsNext && !position) rewind();
    if (finished && !scheduled && position) onPosition(undefined);
  }, [finalIsNext, finished, scheduled]);

  const moveOn = (): void => {
    if (id !== undefined && tournament.results.has(id)) seen.add(id);
    setChosen({ id: nextGame(data, seen, scheduled) });
  };
  const restart = (): void => {
    seen.clear();
    rewind();
    setChosen({});
    setWaiting(false);
    setRestartCount(restartCount + 1);
  };
  return { scheduled, waiting, choose: (game) => setChosen({ id: game }), moveOn, restart, restartCount };
}

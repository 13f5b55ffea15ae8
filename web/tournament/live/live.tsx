/** The screen for the class. It goes from game to game by itself, and ends on the champion. */
import type { JSX, RefObject } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import type { TournamentGame } from "../../../src/arena/publish/internal.js";
import { plural } from "../../../src/common/format.js";
import { Button } from "../../common/components.js";
import { Name } from "../parts.js";
import type { TournamentData } from "../tournament.js";
import { Broadcast } from "./broadcast.js";
import type { FinalPosition } from "./final-position.js";
import { BetweenGames, Finalists, FinalResult } from "./intervals.js";
import "./live.css";
import { usePlaylist } from "./use-playlist.js";

const MAX_GAMES_LISTED = 24;

interface LiveProps {
  data: TournamentData;
  position: FinalPosition | undefined;
  onPosition: (position: FinalPosition | undefined) => void;
}

export function Live({ data, position, onPosition }: LiveProps): JSX.Element {
  const { tournament, live, status } = data;
  const { scheduled, choose, moveOn, restart, restartCount, waiting } = usePlaylist(data, position, onPosition);
  const firstOfFinal = tournament.finalGames.at(0);
  const inFinal = scheduled?.stage === "final";
  const savedMove = position && position.game === scheduled?.id ? position.move : 0;
  const [catchUpCount, setCatchUpCount] = useState(0);
  // The final's games are not offered, because a later one would give away the score.
  const listed = live
    .slice(0, MAX_GAMES_LISTED)
    .flatMap((game) => tournament.games.get(game.id) ?? [])
    .filter(({ stage }) => stage !== "final");

  const screen = useRef<HTMLDivElement>(null);
  const show = (game: TournamentGame): void => {
    choose(game.id);
    screen.current?.focus();
  };
  const showFinal = (): void => {
    restart();
    screen.current?.focus();
  };
  const interval = (): JSX.Element => {
    if (!tournament.finished) return <BetweenGames data={data} />;
    if (!waiting || !firstOfFinal) return <FinalResult tournament={tournament} />;
    return (
      <>
        <Finalists game={firstOfFinal} />
        <p>
          <Button primary onClick={showFinal}>
            Show the final
          </Button>
        </p>
      </>
    );
  };
  return (
    <>
      <div class="screen" ref={screen} tabIndex={-1}>
        <div class="row spread">
          <p class="billing">
            {scheduled && tournament.titleOf(scheduled)}{" "}
            {status === "away" && <span class="badge bad">no connection</span>}
          </p>
          <div class="row">
            {firstOfFinal && !waiting && (inFinal || tournament.finished) && (
              <Button onClick={showFinal}>Start again</Button>
            )}
            <Button disabled={!scheduled} onClick={() => setCatchUpCount(catchUpCount + 1)}>
              Catch up
            </Button>
            <FullScreenButton screen={screen} />
          </div>
        </div>
        {scheduled ? (
          <Broadcast
            key={`${scheduled.id} ${restartCount}`}
            data={data}
            scheduled={scheduled}
            startAt={inFinal ? savedMove : undefined}
            catchUpCount={catchUpCount}
            onMove={(move) => {
              if (inFinal) onPosition({ game: scheduled.id, move });
            }}
            onDone={moveOn}
          />
        ) : (
          <div class="interval" role="status">
            {interval()}
          </div>
        )}
      </div>
      {listed.some((game) => game !== scheduled) && (
        <section class="stack">
          <h2>{plural(live.length, "game")} being played</h2>
          <div class="row">
            {listed.map((game) => (
              <button
                key={game.id}
                type="button"
                class="button running"
                aria-pressed={game === scheduled}
                onClick={() => show(game)}
              >
                <Name name={game.first} /> v <Name name={game.second} />
              </button>
            ))}
          </div>
        </section>
      )}
    </>
  );
}

function FullScreenButton({ screen }: { screen: RefObject<HTMLElement | null> }): JSX.Element | null {
  const [full, setFull] = useState(false);
  useEffect(() => {
    const onChange = (): void => setFull(document.fullscreenElement !== null);
    document.addEventListener("fullscreenchange", onChange);
    return () => document.removeEventListener("fullscreenchange", onChange);
  }, []);
  if (!document.fullscreenEnabled) return null;
  return (
    <Button onClick={() => void (full ? document.exitFullscreen() : screen.current?.requestFullscreen())}>
      {full ? "Leave full screen" : "Full screen"}
    </Button>
  );
}

/** The screen for the class. It goes from game to game by itself, and ends on the champion. */
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { describeDecision, describeProgress, type TournamentGame } from "../../../src/arena/publish/internal.js";
import { plural } from "../../../src/common/format.js";
import { Button } from "../../common/components.js";
import { Champion, formatPoints, Name, type TournamentProps } from "../parts.js";
import type { TournamentData } from "../tournament.js";
import { Broadcast } from "./broadcast.js";
import "./live.css";
import { nextGame } from "./next-game.js";

const MAX_GAMES_LISTED = 24;

export function Live({ data }: { data: TournamentData }): JSX.Element {
  const { tournament, live, status } = data;
  const [seen] = useState(() => new Set(tournament.results.keys()));
  const [joined] = useState(() => new Set(live.map(({ id }) => id)));
  const [chosen, choose] = useState<{ id?: string }>({});
  // A game whose record was taken away will be played, and shown, again.
  useLayoutEffect(() => {
    for (const id of seen) if (!tournament.results.has(id)) seen.delete(id);
  }, [tournament]);
  const kept = chosen.id !== undefined && tournament.games.has(chosen.id);
  const id = kept ? chosen.id : nextGame(data, seen);
  useLayoutEffect(() => {
    if (id !== chosen.id) choose({ id });
  }, [id, chosen]);
  const scheduled = id === undefined ? undefined : tournament.games.get(id);
  const moveOn = (): void => {
    if (id !== undefined && tournament.results.has(id)) seen.add(id);
    choose({ id: nextGame(data, seen, scheduled) });
  };

  const screen = useRef<HTMLDivElement>(null);
  const [full, setFull] = useState(false);
  useEffect(() => {
    const onChange = (): void => setFull(document.fullscreenElement !== null);
    document.addEventListener("fullscreenchange", onChange);
    return () => document.removeEventListener("fullscreenchange", onChange);
  }, []);
  const [catchUpCount, setCatchUpCount] = useState(0);
  const listed = live.slice(0, MAX_GAMES_LISTED).flatMap((game) => tournament.games.get(game.id) ?? []);
  const show = (game: TournamentGame): void => {
    joined.add(game.id);
    choose({ id: game.id });
    screen.current?.focus();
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
            <Button disabled={!scheduled} onClick={() => setCatchUpCount(catchUpCount + 1)}>
              Catch up
            </Button>
            {document.fullscreenEnabled && (
              <Button onClick={() => void (full ? document.exitFullscreen() : screen.current?.requestFullscreen())}>
                {full ? "Leave full screen" : "Full screen"}
              </Button>
            )}
          </div>
        </div>
        {scheduled ? (
          <Broadcast
            key={id}
            data={data}
            scheduled={scheduled}
            fromStart={scheduled.stage === "final" && !joined.has(scheduled.id)}
            catchUpCount={catchUpCount}
            onDone={moveOn}
          />
        ) : (
          <div class="interval" role="status">
            {tournament.plan.pending.length === 0 ? (
              <FinalResult tournament={tournament} />
            ) : (
              <BetweenGames data={data} />
            )}
          </div>
        )}
      </div>
      {listed.some((game) => game.id !== id) && (
        <section class="stack">
          <h2>{plural(live.length, "game")} being played</h2>
          <div class="row">
            {listed.map((game) => (
              <button
                key={game.id}
                type="button"
                class="button running"
                aria-pressed={game.id === id}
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

function BetweenGames({ data: { tournament, status } }: { data: TournamentData }): JSX.Element {
  const [next] = tournament.plan.pending;
  const stage = { groups: "The groups", knockout: "The knockout", final: "The final" }[next.stage];
  return (
    <>
      <h2>{stage}</h2>
      {next.stage === "final" && (
        <p class="finalists">
          <bdi class="seat-0">{next.first}</bdi> <span class="muted">v</span> <bdi class="seat-1">{next.second}</bdi>
        </p>
      )}
      <p class="muted">
        {status === "running" ? "Waiting for the next game" : "Waiting for play to go on"} ·{" "}
        {describeProgress(tournament.plan)}
      </p>
    </>
  );
}

function FinalResult({ tournament }: TournamentProps): JSX.Element {
  const { champion, plan } = tournament;
  const last = plan.games.findLast(({ stage }) => stage === "final");
  const pairing = last && tournament.meetingOf(last).pairing;
  const decision = pairing && describeDecision(pairing, tournament.settings.game);
  return (
    <>
      <Champion name={champion} />
      {last && pairing && pairing.winner === champion && (
        <p>
          beat <Name name={last.first === champion ? last.second : last.first} /> in the final,{" "}
          {formatPoints(Math.max(...pairing.points))}–{formatPoints(Math.min(...pairing.points))}{" "}
          {decision && `(${decision})`}
        </p>
      )}
    </>
  );
}

/** The screen for the class. It goes from game to game by itself, and ends on the champion. */
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { ScheduledGame } from "../../../src/arena/tournament/plan.js";
import { howDecided, howFar } from "../../../src/arena/publish/wording.js";
import { plural } from "../../../src/common/format.js";
import { Button } from "../../common/parts.js";
import { Champion, formatPoints, Name, type Shown } from "../parts.js";
import type { Coverage } from "../tournament.js";
import { Broadcast } from "./broadcast.js";
import "./live.css";
import { nextGame } from "./programme.js";

const MOST_GAMES_LISTED = 24;

export function Live({ coverage }: { coverage: Coverage }): JSX.Element {
  const { tournament, live, status } = coverage;
  const [seen] = useState(() => new Set(tournament.results.keys()));
  const [joined] = useState(() => new Set(live.map(({ id }) => id)));
  const [chosen, choose] = useState<{ id?: string }>({});
  // A game whose record was taken away will be played, and shown, again.
  useLayoutEffect(() => seen.forEach((id) => tournament.results.has(id) || seen.delete(id)), [tournament]);
  const kept = chosen.id !== undefined && tournament.games.has(chosen.id);
  const id = kept ? chosen.id : nextGame(coverage, seen);
  useLayoutEffect(() => void (id !== chosen.id && choose({ id })), [id, chosen]);
  const scheduled = id === undefined ? undefined : tournament.games.get(id);
  const moveOn = (): void => {
    if (id !== undefined && tournament.results.has(id)) seen.add(id);
    choose({ id: nextGame(coverage, seen, scheduled) });
  };

  const screen = useRef<HTMLDivElement>(null);
  const [full, setFull] = useState(false);
  useEffect(() => {
    const onChange = (): void => setFull(document.fullscreenElement !== null);
    document.addEventListener("fullscreenchange", onChange);
    return () => document.removeEventListener("fullscreenchange", onChange);
  }, []);
  const [hurried, hurry] = useState(0);
  const listed = live.slice(0, MOST_GAMES_LISTED).flatMap((game) => tournament.games.get(game.id) ?? []);
  const show = (game: ScheduledGame): void => {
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
            <Button disabled={!scheduled} onClick={() => hurry(hurried + 1)}>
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
            coverage={coverage}
            scheduled={scheduled}
            fromStart={scheduled.stage === "final" && !joined.has(scheduled.id)}
            hurried={hurried}
            onDone={moveOn}
          />
        ) : (
          <div class="interval" role="status">
            {tournament.plan.pending.length === 0 ? (
              <Ceremony tournament={tournament} />
            ) : (
              <Interval coverage={coverage} />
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

function Interval({ coverage: { tournament, status } }: { coverage: Coverage }): JSX.Element {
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
        {status === "running" ? "Waiting for the next game" : "Waiting for play to go on"} · {howFar(tournament.plan)}
      </p>
    </>
  );
}

function Ceremony({ tournament }: Shown): JSX.Element {
  const { champion, plan } = tournament;
  const last = plan.games.findLast(({ stage }) => stage === "final");
  const pairing = last && tournament.meetingOf(last).pairing;
  return (
    <>
      <Champion name={champion} />
      {last && pairing && pairing.winner === champion && (
        <p>
          beat <Name name={last.first === champion ? last.second : last.first} /> in the final,{" "}
          {formatPoints(Math.max(...pairing.points))}–{formatPoints(Math.min(...pairing.points))}{" "}
          {howDecided(pairing) && `(${howDecided(pairing)})`}
        </p>
      )}
    </>
  );
}

/** One game, move by move: finished, or as far as it has got. */
import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { Button, Problem, Stepper } from "../../common/components.js";
import { addressOf, EntrantLink, Notice } from "../parts.js";
import type { TournamentData } from "../tournament.js";
import { LastMove, seatsOf, Verdict } from "./captions.js";
import { Clocks } from "./clocks.js";
import { Forfeits, MoveList, Outputs } from "./details.js";
import "./game.css";
import { presenterOf } from "./presenters.js";
import { type GameHeader, type GameSource, useGame } from "./use-game.js";

const MILLISECONDS_BETWEEN_MOVES = 700;

export function Replay({ data, id }: { data: TournamentData; id: string }): JSX.Element {
  const { tournament } = data;
  const scheduled = tournament.games.get(id);
  if (!scheduled) return <Notice>This tournament has no such game.</Notice>;
  return (
    <ReplayViewer
      data={data}
      scheduled={scheduled}
      title={tournament.titleOf(scheduled)}
      related={tournament.meetingOf(scheduled).games.map((game, i) => ({ id: game.id, number: i + 1 }))}
      showName={(name) => <EntrantLink tournament={tournament} name={name} />}
    />
  );
}

interface ViewerProps {
  data: GameSource;
  scheduled: GameHeader;
  title: string;
  /** The games that get a tab, this one among them. */
  related: { id: string; number: number | string }[];
  showName: (name: string) => JSX.Element;
}

export function ReplayViewer({ data, scheduled, title, related, showName }: ViewerProps): JSX.Element {
  const { tournament } = data;
  const game = useGame(data, scheduled);
  const { moves, record, worker, problem } = game;
  const { seconds, gameSeconds } = tournament.settings;
  const names = seatsOf(scheduled);
  // A finished game opens at its start, and a running one keeps up with its last move.
  const [wanted, setWanted] = useState(tournament.results.has(scheduled.id) ? 0 : Infinity);
  const [playing, setPlaying] = useState(false);
  const at = Math.min(wanted, moves.length);
  const { board, shown } = presenterOf(game).useBoard({ game, names, at });
  const moveTo = (to: number): void => setWanted(to === moves.length && !record ? Infinity : to);
  const goTo = (to: number): void => {
    setPlaying(false);
    moveTo(to);
  };
  useEffect(() => {
    if (!playing || shown < at) return;
    if (at === moves.length) return setPlaying(false);
    const timer = setTimeout(() => moveTo(at + 1), MILLISECONDS_BETWEEN_MOVES);
    return () => clearTimeout(timer);
  }, [playing, at, shown]);
  const togglePlay = (): void => {
    if (!playing) moveTo(at === moves.length ? 0 : at + 1);
    setPlaying(!playing);
  };
  const watched = { scheduled, game, at };
  const begun = moves.length > 0 || tournament.results.has(scheduled.id);
  const unfinishedTitle = begun ? "Unfinished" : "Not begun";
  return (
    <>
      <div class="row spread">
        <div class="matchup">
          <h2>
            {showName(scheduled.first)} v {showName(scheduled.second)}
          </h2>
          <p class="muted small wraps">
            {title} · {seconds} s a move
            {gameSeconds !== undefined && ` · ${gameSeconds} s a game`}
            {scheduled.opening.length > 0 && ` · from the opening ${scheduled.opening.join(" ")}`}
            {worker !== undefined && (
              <>
                {" · played on "}
                <bdi>{worker}</bdi>
              </>
            )}
          </p>
        </div>
        <nav class="tabs" aria-label="Games of this pairing">
          {related.map(({ id, number }) => (
            <a href={addressOf("game", id)} aria-current={id === scheduled.id ? "page" : undefined}>
              Game {number}
            </a>
          ))}
        </nav>
      </div>
      <Problem message={problem && `this game could not be loaded: ${problem}`} />
      <div class="with-panel">
        <div class="stack">
          {board}
          {gameSeconds !== undefined && <Clocks game={game} names={names} at={at} gameSeconds={gameSeconds} />}
          <div class="row controls">
            <Button primary disabled={moves.length === 0} onClick={togglePlay}>
              {playing ? "Pause" : "Play"}
            </Button>
            <Stepper noun="move" at={at} last={moves.length} onChange={goTo} />
            <input
              type="range"
              aria-label="Move"
              max={moves.length}
              value={at}
              onInput={({ currentTarget }) => goTo(currentTarget.valueAsNumber)}
            />
          </div>
          <p class="wraps" role="status">
            <LastMove {...watched} />
          </p>
          {record && <Forfeits scheduled={scheduled} record={record} />}
        </div>
        <section class="card stack">
          <h3>{record ? <Verdict scheduled={scheduled} record={record} game={game} /> : unfinishedTitle}</h3>
          <MoveList {...watched} onChoose={goTo} />
        </section>
      </div>
      {record && <Outputs scheduled={scheduled} record={record} />}
    </>
  );
}

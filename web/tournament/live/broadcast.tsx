/** One game on the big screen, at a pace that people can follow. */
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { tally, type TournamentGame } from "../../../src/arena/publish/internal.js";
import { LastMove, seatsOf, Verdict } from "../game/captions.js";
import { presenterOf } from "../game/presenters.js";
import { hasScores } from "../game/scores.js";
import { useGame } from "../game/use-game.js";
import { formatPoints, Name } from "../parts.js";
import type { TournamentData } from "../tournament.js";

const RESULT_MILLISECONDS = 4000;
/** A result arrives soon after its game stops running. If none has come in this time, the game was abandoned. */
const LOST_MILLISECONDS = 5000;
/** Before the final, the board jumps rather than fall further behind. */
const MAX_BACKLOG = 6;

interface BroadcastProps {
  data: TournamentData;
  scheduled: TournamentGame;
  /** The number of moves to begin after. Without it, the board opens at the latest move. */
  startAt: number | undefined;
  /** How often "Catch up" has been pressed. Each press skips to the latest move. */
  catchUpCount: number;
  onMove: (move: number) => void;
  onDone: () => void;
}

export function Broadcast({ data, scheduled, startAt, catchUpCount, onMove, onDone }: BroadcastProps): JSX.Element {
  const { tournament, live, status } = data;
  const game = useGame(data, scheduled);
  const { moves, record, problem } = game;
  const presenter = presenterOf(game);
  const [wanted, setWanted] = useState(startAt ?? moves.length);
  useEffect(() => onMove(wanted), [wanted]);
  const at = Math.min(wanted, moves.length);
  const { games } = tournament.meetingOf(scheduled);
  const near = games[0].second === scheduled.first ? 0 : 1;
  const { board, shown } = presenter.useBoard({ game, names: seatsOf(scheduled), at, near });
  const ready = shown === at;
  const backlog = moves.length - at;
  const loading = tournament.results.has(scheduled.id) && !record;
  const restarted = wanted > at && !loading;
  const jump = restarted || (scheduled.stage !== "final" && backlog > MAX_BACKLOG);
  const handledCatchUps = useRef(catchUpCount);
  useEffect(() => {
    if (jump || catchUpCount !== handledCatchUps.current) setWanted(moves.length);
    handledCatchUps.current = catchUpCount;
  }, [jump, catchUpCount, wanted]);
  useTimeout(ready && backlog > 0, presenter.restMilliseconds, () => setWanted(at + 1), at);

  const over = record && ready && backlog === 0 ? record : undefined;
  const expected = live.some(({ id }) => id === scheduled.id) || (tournament.results.has(scheduled.id) && !problem);
  useTimeout(over !== undefined, RESULT_MILLISECONDS, onDone, 0);
  useTimeout(!expected && status !== "away", LOST_MILLISECONDS, onDone, 0);

  // Later games may be over already, but the score gives away nothing that has not been shown.
  const counted = games.slice(0, games.indexOf(scheduled) + (over ? 1 : 0));
  // Each entrant keeps its side of the screen as the seats are swapped.
  const [left, right] = seatsOf(games[0]).map((name) => ({
    name,
    seat: name === scheduled.first ? (0 as const) : (1 as const),
    ...tally(counted.flatMap((each) => tournament.scoreFor(name, each) ?? [])),
  }));
  return (
    <>
      <div class="scoreboard">
        <h2 class={`seat-${left.seat}`}>
          <Name name={left.name} />
        </h2>
        <p class="score">
          <b>
            {formatPoints(left.points)} – {formatPoints(right.points)}
          </b>
          <span class="muted">
            {left.played > 0 && hasScores(game.kind) ? presenter.describeTotals(left.stones, right.stones) : "points"}
          </span>
        </p>
        <h2 class={`seat-${right.seat}`}>
          <Name name={right.name} />
        </h2>
      </div>
      <div class="stage" style={presenter.stageStyle(game)}>
        {board}
      </div>
      <p class={over ? "caption over" : "caption"} role="status">
        {over ? (
          <Verdict scheduled={scheduled} record={over} game={game} />
        ) : (
          <LastMove scheduled={scheduled} game={game} at={at} />
        )}
      </p>
    </>
  );
}

/** Calls the latest `action` once `due` has held for that long. Another `step` starts the wait again. */
function useTimeout(due: boolean, milliseconds: number, action: () => void, step: number): void {
  const latest = useRef(action);
  latest.current = action;
  useEffect(() => {
    const timer = due ? setTimeout(() => latest.current(), milliseconds) : undefined;
    return () => clearTimeout(timer);
  }, [due, step]);
}

/** What stands beside a replay's board. */
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import type { PublicGame } from "../../../src/arena/publish/internal.js";
import { Scroller } from "../../common/components.js";
import { Name } from "../parts.js";
import { describeForfeit, Mover, seatsOf, timeOf } from "./captions.js";
import { presenterOf } from "./presenters.js";
import type { GameHeader, WatchedGame } from "./use-game.js";

interface RecordProps {
  scheduled: GameHeader;
  record: PublicGame;
}

/** A click on a row is a short cut: the slider reaches every move by keyboard. */
export function MoveList(props: {
  scheduled: GameHeader;
  game: WatchedGame;
  at: number;
  onChoose: (at: number) => void;
}): JSX.Element {
  const { scheduled, game, at, onChoose } = props;
  const table = useRef<HTMLTableElement>(null);
  useEffect(() => {
    const scroller = table.current?.parentElement;
    scroller?.scrollTo(0, (table.current?.rows[at].offsetTop ?? 0) - scroller.clientHeight / 2);
  }, [at]);
  if (game.moves.length === 0) return <p class="muted">No move {game.record ? "was" : "has been"} made.</p>;
  return (
    <Scroller label="Moves" maxHeight="21rem">
      <table class="moves small" ref={table}>
        <thead>
          <tr>
            <th colSpan={3}>Move</th>
            <th class="number">CPU time</th>
          </tr>
        </thead>
        <tbody>
          {game.moves.map((_, i) => (
            <tr aria-current={i + 1 === at ? "step" : undefined} onClick={() => onChoose(i + 1)}>
              <td class="muted place">{i + 1}</td>
              <td class={`seat-${game.players[i]}`}>
                <Mover scheduled={scheduled} game={game} index={i} />
              </td>
              <td>{presenterOf(game).showMove(game, i)}</td>
              <td class="number">
                {timeOf(scheduled, game, i)}
                {game.record?.lastChances.includes(i) && <span class="badge marked">last chance</span>}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Scroller>
  );
}

export function Forfeits({ scheduled, record }: RecordProps): JSX.Element {
  return (
    <>
      {record.forfeits.map(({ player, cause, phase, message }) => (
        <div class="forfeit-note">
          <h3>
            Forfeit {record.moves.length > 0 ? `after move ${record.moves.length}` : "at the start"}:{" "}
            <Name name={seatsOf(scheduled)[player]} /> {describeForfeit({ player, cause, phase })}
          </h3>
          {message && (
            <Scroller label="The forfeit's message" maxHeight="12rem">
              <pre>{message}</pre>
            </Scroller>
          )}
        </div>
      ))}
    </>
  );
}

export function Outputs({ scheduled, record }: RecordProps): JSX.Element {
  if (record.withheld) {
    return (
      <p class="muted small wraps withheld">
        Forfeits' messages and what the entrants printed are withheld, because they may quote a program's source. To
        show them, the instructor adds <code>--show-output</code> to <code>abax serve</code>, or to the <code>run</code>{" "}
        command that wrote the posted page.
      </p>
    );
  }
  const printed = (text: string, name: string): JSX.Element => (
    <details class="card">
      <summary>
        What <Name name={name} /> printed
      </summary>
      <Scroller label={`Output of ${name}`} maxHeight="20rem">
        <pre>{text}</pre>
      </Scroller>
    </details>
  );
  return <>{record.output.map((text, player) => text.trim() !== "" && printed(text, seatsOf(scheduled)[player]))}</>;
}

/** The lists beside the board. */
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { formatMove, type GameState, type Move, type Player, type ScoredMove } from "../../src/mancala/internal.js";
import { Scroller } from "../common/components.js";
import type { Trail } from "./board/trail.js";
import { DIRECTION_NAMES, spokenScore, Turn } from "./words.js";

const LINE_MOVES = 5;

function ShortMove({ move: [bowl, direction] }: { move: Move }): JSX.Element {
  return (
    <>
      {bowl} <Turn direction={direction} /> <span class="visually-hidden">{DIRECTION_NAMES[direction]}</span>
    </>
  );
}

/** `scores` is undefined while the engine works them out. */
export function Scores({ scores, asked }: { scores: ScoredMove[] | undefined; asked: boolean }): JSX.Element {
  return (
    <section class="card stack">
      <h2>Every move's score</h2>
      <p class="small muted">
        {asked
          ? "The mover's lead at the end, in stones, and any further play that the engine expects."
          : "Shown on a person's turn."}
      </p>
      {scores && (
        <Scroller label="Scores, best first">
          <table class="small">
            <thead>
              <tr>
                <th>Move</th>
                <th class="number">Score</th>
                <th>Then</th>
              </tr>
            </thead>
            <tbody>
              {scores.map(({ move, score, exact, line }) => (
                <tr>
                  <td class="nowrap">
                    <ShortMove move={move} />
                  </td>
                  <td class="number nowrap">{spokenScore({ score, exact })}</td>
                  <td class="mono muted">
                    {line
                      .slice(1, 1 + LINE_MOVES)
                      .map(formatMove)
                      .join(" ")}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        </Scroller>
      )}
    </section>
  );
}

interface MoveListProps {
  moves: readonly Move[];
  states: readonly GameState[];
  trails: readonly Trail[];
  names: readonly [string, string];
  at: number;
  onGoTo: (at: number) => void;
}

export function MoveList({ moves, states, trails, names, at, onGoTo }: MoveListProps): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  useEffect(() => {
    // Unlike scrollIntoView, this leaves the page where it is.
    const current = list.current?.querySelector<HTMLElement>("[aria-current]");
    list.current?.parentElement?.scrollTo({ top: (current?.offsetTop ?? 0) - 60 });
  }, [at]);
  return (
    <section class="card stack">
      <h2>Moves</h2>
      {moves.length === 0 ? (
        <p class="small muted">None yet.</p>
      ) : (
        <Scroller label="Moves played" maxHeight="11rem">
          <ol class="move-list" ref={list}>
            {moves.map((move, i) => (
              <li aria-current={i + 1 === at ? "step" : undefined} onClick={() => onGoTo(i + 1)}>
                <span class="move-number muted">{i + 1}.</span>{" "}
                <span class={`mover by-${states[i].player}`}>{names[states[i].player as Player]}</span>{" "}
                <ShortMove move={move} /> {trails[i].laps > 1 && <span class="badge">{trails[i].laps} laps</span>}
                {trails[i].captured > 0 && <span class="badge marked">captured {trails[i].captured}</span>}
              </li>
            ))}
          </ol>
        </Scroller>
      )}
    </section>
  );
}

/** The lists beside the board. */
import type { JSX } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { formatMove, type GameState, type Move, type ScoredMove } from "../../src/mancala/internal.js";
import { Scroller, Stepper } from "../common/components.js";
import { describeMove, DIRECTION_NAMES, signed, Turn } from "./words.js";

const LINE_MOVES = 5;

/** `scores` is undefined while the engine works them out. */
export function Scores({ scores, asked }: { scores: ScoredMove[] | undefined; asked: boolean }): JSX.Element {
  return (
    <section class="card stack">
      <h2>Every move's score</h2>
      <p class="small muted">
        {asked
          ? "The mover's expected lead at the end, in stones, and the play that the engine expects."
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
                    {move[0]} <Turn direction={move[1]} />{" "}
                    <span class="visually-hidden">{DIRECTION_NAMES[move[1]]}</span>
                  </td>
                  <td class="number nowrap">{exact ? `${signed(score, 0)} exactly` : signed(score)}</td>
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
  at: number;
  onGoTo: (at: number) => void;
}

export function MoveList({ moves, states, at, onGoTo }: MoveListProps): JSX.Element {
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
        <p class="small muted">None yet. Empty a bowl and sow its stones one by one; the larger store wins.</p>
      ) : (
        <>
          <Scroller label="Moves played" maxHeight="9.5rem">
            <ol class="move-list" ref={list}>
              {moves.map((move, i) => (
                <li
                  class={`by-${states[i].player}`}
                  aria-current={i + 1 === at ? "step" : undefined}
                  onClick={() => onGoTo(i + 1)}
                  title={`Move ${i + 1}: ${describeMove(move)}`}
                >
                  {formatMove(move)}
                </li>
              ))}
            </ol>
          </Scroller>
          <Stepper noun="move" at={at} last={moves.length} onChange={onGoTo} />
        </>
      )}
    </section>
  );
}

/** After a game: the score move by move, and the mistakes. */
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import {
  type GameState,
  judge,
  type Judgement,
  leadOf,
  MISTAKE,
  type Move,
  type Player,
  type Rules,
} from "../../../src/mancala/internal.js";
import { useTask } from "../../common/hooks.js";
import { Problem, Scroller } from "../../common/components.js";
import { scoreMoves } from "../engine.js";
import { describeMove } from "../words.js";
import { ScoreGraph } from "./graph.js";
import "./review.css";

const SECONDS_A_MOVE = 0.1;

export interface ReviewProps {
  rules: Rules;
  states: readonly GameState[];
  moves: readonly Move[];
  names: readonly [string, string];
  at: number;
  onGoTo: (at: number) => void;
}

export function Review({ rules, states, moves, names, at, onGoTo }: ReviewProps): JSX.Element {
  const [judgements, setJudgements] = useState<Judgement[]>([]);
  const { value: done, problem } = useTask(
    async (signal) => {
      const found: Judgement[] = [];
      for (const [index, move] of moves.entries()) {
        setJudgements([...found]);
        const scoredMoves = await scoreMoves(rules, states.slice(0, index + 1), SECONDS_A_MOVE, signal);
        found.push(judge(index, states[index].player as Player, move, scoredMoves));
      }
      setJudgements(found);
      return true;
    },
    [states],
  );
  const leads = [...judgements.map(({ lead }) => lead), ...(done ? [leadOf(states[moves.length].board, 0)] : [])];
  const mistakes = judgements.filter(({ loss }) => loss >= MISTAKE);
  return (
    <section class="card stack">
      <h2>How the game went</h2>
      <ScoreGraph leads={leads} moveCount={moves.length} mistakes={mistakes} names={names} at={at} onGoTo={onGoTo} />
      <Problem message={problem} />
      <p class="small muted">
        {!done && `Looking at move ${judgements.length + 1} of ${moves.length}…`}
        {done && mistakes.length === 0 && `The engine found no move that gave away ${MISTAKE} stones or more.`}
        {done &&
          mistakes.length > 0 &&
          `A dot marks a move that gave away ${MISTAKE} stones or more. Choose one to see the board before it.`}
      </p>
      {mistakes.length > 0 && (
        <Scroller label="Mistakes" maxHeight="16rem">
          <ul class="mistakes small">
            {mistakes.map(({ index, player, played, best, loss, exact }) => (
              <li>
                <button type="button" aria-current={index === at ? "step" : undefined} onClick={() => onGoTo(index)}>
                  <strong class={`by-${player}`}>
                    Move {index + 1}, {names[player]}:
                  </strong>{" "}
                  {describeMove(played)}, lost {!exact && "about "}
                  {loss.toFixed(0)} stones. Best was {describeMove(best)}.
                </button>
              </li>
            ))}
          </ul>
        </Scroller>
      )}
    </section>
  );
}

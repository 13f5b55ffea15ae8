import type { JSX } from "preact";
import { signed } from "../words.js";
import type { Judgement } from "../../../src/mancala/internal.js";

interface GraphProps {
  /** Player 0's expected lead after each number of moves, as far as it is known. */
  leads: number[];
  moveCount: number;
  mistakes: Judgement[];
  names: readonly [string, string];
  at: number;
  onGoTo: (at: number) => void;
}

/** Drawn in percentages with the text outside the stretched picture, so it is as legible on a phone. */
export function ScoreGraph({ leads, moveCount, mistakes, names, at, onGoTo }: GraphProps): JSX.Element {
  const reach = 10 * Math.ceil(Math.max(10, ...leads.map(Math.abs)) / 10);
  const x = (moves: number): number => (100 * moves) / moveCount;
  const y = (lead: number): number => 50 - (50 * lead) / reach;
  const outline = leads.map((lead, i) => `${x(i)},${y(lead)}`).join(" ");
  const area = `0,50 ${outline} ${x(leads.length - 1)},50`;
  const goToClick = ({ clientX, currentTarget }: MouseEvent): void => {
    const { left, width } = (currentTarget as HTMLElement).getBoundingClientRect();
    onGoTo(Math.max(0, Math.min(moveCount, Math.round(((clientX - left) / width) * moveCount))));
  };
  const summary = `The expected lead of ${names[0]} by move, from ${signed(leads[0] ?? 0)} to ${signed(leads.at(-1) ?? 0)} stones`;
  return (
    <div class="score-graph small" role="img" aria-label={summary}>
      <div class="scale muted">
        {[reach, 0, reach].map((lead) => (
          <span>{lead}</span>
        ))}
      </div>
      <div class="plot" onClick={goToClick}>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none">
          <polygon class="by-0" points={area} />
          <polygon class="by-1" points={area} />
          <path class="level" d="M0 50H100" />
          <polyline points={outline} />
          <path class="cursor" d={`M${x(at)} 0V100`} />
        </svg>
        <span class="ahead by-0">{names[0]} ahead</span>
        <span class="ahead by-1">{names[1]} ahead</span>
        {mistakes.map(({ index, player, lead }) => (
          <span class={`mistake by-${player}`} style={{ left: `${x(index)}%`, top: `${y(lead)}%` }} />
        ))}
      </div>
      <div class="span muted">
        <span>Start</span>
        <span>Move {moveCount}</span>
      </div>
    </div>
  );
}

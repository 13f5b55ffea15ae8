import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { formatCount } from "../../src/common/format.js";
import type { Reading } from "./sums.worker.js";
import { formatUnits } from "./words.js";

const MAX_BARS = 240;

interface Bar {
  /** It spans the numbers after the `from`-th, up to the `to`-th. */
  from: number;
  to: number;
  low: number;
  high: number;
  inRun: boolean;
}

/** No bar straddles an end of the run, so that the mark is exact however many numbers share a bar. */
function barsOf({ units, start, end }: Reading): Bar[] {
  const [before, last] = [(start ?? 1) - 1, end ?? 0];
  const share = Math.ceil(units.length / MAX_BARS);
  const bars: Bar[] = [];
  for (let from = 0, to; from < units.length; from = to) {
    to = Math.min(from + share, ...[before, last, units.length].filter((edge) => edge > from));
    let [low, high] = [0, 0];
    for (let i = from; i < to; i++) {
      low = Math.min(low, units[i]);
      high = Math.max(high, units[i]);
    }
    bars.push({ from, to, low, high, inRun: from >= before && to <= last });
  }
  return bars;
}

export function Bars({ reading }: { reading: Reading }): JSX.Element {
  const { units, places, start, end } = reading;
  const bars = useMemo(() => barsOf(reading), [reading]);
  const top = Math.max(...bars.map(({ high }) => high));
  const bottom = Math.min(...bars.map(({ low }) => low));
  const across = (count: number): string => `${(100 * count) / units.length}%`;
  const down = (distance: number): string => `${(100 * distance) / (top - bottom || 1)}%`;
  const shared = units.length > MAX_BARS;
  const gap = shared ? 0 : 0.12;
  return (
    <figure class="bars">
      <figcaption class="muted small">
        The scale is {formatUnits(bottom, places)} to {formatUnits(top, places)}.
        {shared &&
          ` Each bar spans the lowest and highest of up to ${formatCount(Math.ceil(units.length / MAX_BARS))} numbers.`}
      </figcaption>
      <svg
        shape-rendering={shared ? "crispEdges" : undefined}
        role="img"
        aria-label="The numbers as bars, with the best run marked"
      >
        {start !== null && end !== null && (
          <rect class="band" x={across(start - 1)} width={across(end - start + 1)} height="100%" />
        )}
        {bars.map(({ from, to, low, high, inRun }) => (
          <rect
            class={inRun ? "bar best" : "bar"}
            x={across(from + gap)}
            width={across(to - from - 2 * gap)}
            y={down(top - high)}
            height={down(high - low)}
          />
        ))}
        <line x2="100%" y1={down(top)} y2={down(top)} />
      </svg>
    </figure>
  );
}

/** A ladder's history: where each entrant stood after each run of the league. */
import type { JSX } from "preact";
import type { LeagueResults, PublicRun } from "../../../src/arena/publish/internal.js";
import { PlayerLink } from "../parts.js";
import { Table } from "./tables.js";

interface HistoryProps {
  history: PublicRun[];
  /** The entrant's index in the league's standings. */
  index: number;
}

/** What a plot shows of each run, with the values at its top and its bottom. */
interface Measure {
  field: "rank" | "score";
  top: number;
  bottom: number;
}

const SCORE: Measure = { field: "score", top: 1, bottom: 0 };

function rankIn(history: PublicRun[]): Measure {
  return { field: "rank", top: 1, bottom: Math.max(2, ...history.map(({ entrants }) => entrants)) };
}

function dayOf({ time }: PublicRun): string {
  return new Date(time).toLocaleDateString("en", { month: "short", day: "numeric" });
}

/** One small plot for each entrant, since a class's lines in one plot cannot be told apart. */
export function History({ league, history }: { league: LeagueResults; history: PublicRun[] }): JSX.Element {
  const measure = rankIn(history);
  return (
    <>
      <p class="muted small">
        Each line is an entrant's rank after each run that changed the standings, with rank 1 at the top. Choose a name
        for a larger plot.
      </p>
      <Table
        title="History"
        rows={league.standings.map((standing, index) => ({ ...standing, index }))}
        namesOf={({ name }) => [name]}
        columns={[
          ["Rank", (row) => row.rank, "place"],
          ["Entrant", ({ name }) => <PlayerLink name={name} />, "entrant"],
          [
            <Days history={history} />,
            ({ index }) => <Line history={history} index={index} measure={measure} />,
            "plot",
          ],
        ]}
      />
    </>
  );
}

export function EntrantHistory({ history, index }: HistoryProps): JSX.Element {
  return (
    <div class="columns">
      {[rankIn(history), SCORE].map((measure) => (
        <section class="card stack">
          <h3>The {measure.field} after each run</h3>
          <div class="history-plot">
            <div class="history-scale muted small">
              <span>{measure.top}</span> <span>{measure.bottom}</span>
            </div>
            <Line history={history} index={index} measure={measure} />
            <div class="history-days muted small">
              <Days history={history} />
            </div>
          </div>
        </section>
      ))}
    </div>
  );
}

function Days({ history }: { history: PublicRun[] }): JSX.Element {
  return (
    <span class="rank-axis">
      <span>{dayOf(history[0])}</span> <span>{dayOf(history[history.length - 1])}</span>
    </span>
  );
}

/** The runs are evenly spaced. The line has a gap where the entrant was not in a run. */
function Line({ history, index, measure: { field, top, bottom } }: HistoryProps & { measure: Measure }): JSX.Element {
  const points = history.map((run, i) => {
    const value = run.places[index]?.[field];
    if (value === undefined) return undefined;
    const [x, y] = [i / (history.length - 1), (value - top) / (bottom - top)].map((share) => `${100 * share}%`);
    return { x, y, label: `${dayOf(run)}: ${field} ${field === "score" ? value.toFixed(3) : value}` };
  });
  const labels = points.flatMap((point) => point?.label ?? []);
  return (
    <svg class="history-line" role="img" aria-label={labels.join("; ") || "No finished run"}>
      {["0", "100%"].map((y) => (
        <line class="axis" x1="0" x2="100%" y1={y} y2={y} />
      ))}
      {points.map((point, i) => {
        if (!point) return null;
        const before = points[i - 1];
        return (
          <>
            {before && <line x1={before.x} y1={before.y} x2={point.x} y2={point.y} />}
            <circle cx={point.x} cy={point.y} r="2.5">
              <title>{point.label}</title>
            </circle>
          </>
        );
      })}
    </svg>
  );
}

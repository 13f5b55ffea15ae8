/** What a study found: each figure as a plot and as a table. */
import type { JSX } from "preact";
import { formatCount, formatSeconds } from "../../src/common/format.js";
import { type AlgorithmRun, ALGORITHMS } from "../../src/maxsum/internal.js";
import { WorkerClient } from "../common/worker-client.js";
import { useTask } from "../common/hooks.js";
import { Problem, Scroller } from "../common/components.js";
import type { PlotsApi } from "./plots.worker.js";

const background = new WorkerClient<PlotsApi>("plots");

const FIGURES = {
  seconds: { title: "Running time", format: formatSeconds },
  additions: { title: "Additions", format: formatCount },
};

export function Figure({ runs, figure }: { runs: AlgorithmRun[]; figure: keyof typeof FIGURES }): JSX.Element {
  const { title, format } = FIGURES[figure];
  const plot = useTask((signal) => background.run((api) => api.draw(runs, figure), signal), [runs]);
  const sizes = [...new Set(runs.map(({ n }) => n))];
  return (
    <div class="card stack figure">
      <h3>{title}</h3>
      <Problem message={plot.problem} />
      <div class="plot" role="img" aria-label={`${title} against n, on log scales. The table below has the figures.`}>
        {plot.value &&
          Object.entries(plot.value).map(([width, svg]) => (
            // It holds only our own labels and measurements.
            <div class={width} aria-hidden="true" dangerouslySetInnerHTML={{ __html: svg }} />
          ))}
      </div>
      <Scroller label={`${title} per call`}>
        <table>
          <thead>
            <tr>
              <th class="number">n</th>
              {ALGORITHMS.map(({ name }) => (
                <th class="number">
                  {name.slice(0, 6)}
                  <wbr />
                  {name.slice(6)}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {sizes.map((n) => (
              <tr>
                <th class="number" scope="row">
                  {formatCount(n)}
                </th>
                {runs
                  .filter((run) => run.n === n)
                  .map((run) => (
                    <td class="number">{format(run[figure])}</td>
                  ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scroller>
    </div>
  );
}

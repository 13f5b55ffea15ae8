import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import { formatCount, plural } from "../../src/common/format.js";
import { ALGORITHMS, isQuick } from "../../src/maxsum/internal.js";
import { WorkerClient } from "../common/worker-client.js";
import { type Task, useTask } from "../common/hooks.js";
import { useStoredState } from "../common/stored-state.js";
import { Problem, Scroller } from "../common/components.js";
import { Bars } from "./bars.js";
import { Entered, Entry, EXAMPLE } from "./entry.js";
import { NumberList } from "./list.js";
import type { Reading, SumsApi } from "./sums.worker.js";
import { formatUnits, withFieldNames } from "./words.js";

const background = new WorkerClient<SumsApi>("sums");
/** Lets the user finish typing a number, such as a lone minus, before it is refused. */
const TYPING_PAUSE_MS = 200;

function Additions({ reading: { units, places, best } }: { reading: Reading }): JSX.Element {
  const quick = ALGORITHMS.filter((algorithm) => isQuick(algorithm, units.length)).map(({ name }) => name);
  const counts = useTask((signal) => background.run((api) => api.count(quick, units, best < 0), signal), [units]);
  return (
    <>
      <Problem message={counts.problem} />
      <Scroller label="Additions of each algorithm">
        <table>
          <thead>
            <tr>
              <th>Algorithm</th>
              <th class="number">Result</th>
              <th class="number">Additions</th>
            </tr>
          </thead>
          <tbody>
            {ALGORITHMS.map(({ name, order }) => {
              const count = counts.value?.[name];
              return (
                <tr>
                  <th scope="row">
                    {name} <span class="order">{order}</span>
                  </th>
                  {count && <td class="number">{formatUnits(count.result, places)}</td>}
                  <td class={count ? "number" : "number muted"} colSpan={count ? 1 : 2}>
                    {count ? formatCount(count.additions) : quick.includes(name) ? "counting…" : "skipped: too slow"}
                  </td>
                </tr>
              );
            })}
          </tbody>
        </table>
      </Scroller>
    </>
  );
}

function placeOf({ units, start, end }: Reading): string {
  if (units.length === 0) return "There are no numbers yet: type or paste some.";
  if (start === null || end === null)
    return "The best run is empty: no number is positive. Tick “At least one number in the run” to get the largest.";
  const place = start === end ? "Number" : `From number ${formatCount(start)} to number`;
  return `${place} ${formatCount(end)}, of ${plural(units.length, "number")}.`;
}

export function BestRun(): JSX.Element {
  const [entered, setEntered] = useStoredState("sums numbers", EXAMPLE, Entered);
  const task = useTask(
    async (signal) => {
      await new Promise((resolve) => setTimeout(resolve, entered === EXAMPLE ? 0 : TYPING_PAUSE_MS));
      const { text, column, decimal, delimiter, nonEmpty } = entered;
      const options = {
        column: column.trim() || undefined,
        decimal,
        delimiter,
        header: entered.header,
        totals: entered.totals,
        nonEmpty: nonEmpty && text.trim() !== "",
      };
      return background.run((api) => api.read(text, options), signal);
    },
    [entered],
  );
  // The last answer stays, marked as busy, so that the page does not jump at every key.
  const [last, setLast] = useState<Task<Reading>>({});
  const busy = !task.value && !task.problem;
  useEffect(() => void (busy || setLast(task)), [task.value, task.problem]);
  const { value: reading, problem } = busy ? last : task;
  return (
    <div class="sides">
      <Entry entered={entered} onChange={setEntered} />
      <section class="card stack answer" aria-label="Best run" aria-busy={busy}>
        <div class="row spread">
          <h2>Best run</h2>
          {busy && <span class="badge">Reading…</span>}
        </div>
        <Problem message={problem && withFieldNames(problem)} />
        <div role="status" class="verdict">
          {reading && <strong>Sum {formatUnits(reading.best, reading.places)}</strong>} {reading && placeOf(reading)}
          {reading?.warnings.map((warning) => (
            <p class="warning small">{withFieldNames(warning)}</p>
          ))}
        </div>
        {reading && reading.units.length > 0 && (
          <>
            <Bars reading={reading} />
            <NumberList reading={reading} />
            <Additions reading={reading} />
          </>
        )}
      </section>
    </div>
  );
}
